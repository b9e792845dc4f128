#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "server/rules/books.h"

// A cursor names a position in one environment's feed, and when the change there was written. A restore from
// backup gives the same positions to other changes, and a cursor from before it must not skip them.
namespace entitled::views {

// `written` is the create_time of the run that holds the position.
std::string CursorAt(v1::Environment environment, int64_t position, Instant written);
std::string CursorAt(rules::Books& books, v1::Environment environment, int64_t position);

// The position after which to read. Takes "now" and the empty cursor too.
absl::StatusOr<int64_t> ReadCursor(rules::Books& books, v1::Environment environment,
                                   const std::string& cursor);

}  // namespace entitled::views
