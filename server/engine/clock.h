#pragma once

#include "absl/time/clock.h"
#include "storage/records/instant.h"

namespace entitled::engine {

// The time that the rules are given. They never read it themselves.
inline storage::Instant Now() { return {absl::ToUnixMicros(absl::Now())}; }

}  // namespace entitled::engine
