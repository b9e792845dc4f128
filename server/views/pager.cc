#include "server/views/pager.h"

namespace entitled::views {

absl::StatusOr<int64_t> ReadPageSize(int32_t page_size, int64_t most) {
  if (page_size < 0)
    return rules::Invalid("page_size", "is negative; use 0 for the default, or up to ", limits::kPage);
  return std::min<int64_t>(page_size == 0 ? limits::kDefaultPage : page_size, most);
}

}  // namespace entitled::views
