#pragma once

#include "absl/time/clock.h"
#include "storage/records/instant.h"

namespace entitled::engine {

// This replica's clock. The rules go by the database's instead.
inline storage::Instant Now() { return {absl::ToUnixMicros(absl::Now())}; }

}  // namespace entitled::engine
