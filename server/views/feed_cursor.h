#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "server/rules/books.h"

// A cursor names a position in one environment's feed, and the time when the change there was written. After
// a restore from backup, other changes get the lost ones' positions. The time tells them apart, so that a
// cursor from before the restore is refused instead of skipping them.
namespace entitled::views {

// `written` is the create_time of the run that holds the position.
std::string CursorAt(v1::Environment environment, int64_t position, Instant written);
std::string CursorAt(rules::Books& books, v1::Environment environment, int64_t position);

// The position after which to read. Takes "now" and the empty cursor too.
absl::StatusOr<int64_t> ReadCursor(rules::Books& books, v1::Environment environment,
                                   const std::string& cursor);

}  // namespace entitled::views
