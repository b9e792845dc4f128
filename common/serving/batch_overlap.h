#pragma once

#include <algorithm>
#include <cstdint>

namespace entitled {

// Whether a queue should start a batch now. With no batch running, anything that waits goes at once. While
// one runs, waiting makes the next batch larger and so cheaper for each item, but leaves cores idle. So the
// next starts beside it once it is as large as the latest batch, or has `always_enough` items. A lone item
// waits.
constexpr bool ShouldStartBatch(int64_t waiting, bool another_is_running, int64_t latest_batch_size,
                                int64_t always_enough) {
  const int64_t enough = std::min(always_enough, std::max<int64_t>(latest_batch_size, 2));
  return waiting > 0 && (!another_is_running || waiting >= enough);
}

}  // namespace entitled
