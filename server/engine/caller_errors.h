#pragma once

#include "absl/status/status.h"
#include "server/rules/books.h"

namespace entitled::engine {

// A DATA_LOSS.
absl::Status StatusOf(const rules::Contradiction& contradiction);

// What callers are told of a batch's failure. The database's own words go to the log, since they may name its
// hosts.
absl::Status ForCaller(const absl::Status& failure);

}  // namespace entitled::engine
