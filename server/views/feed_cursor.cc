#include "server/views/feed_cursor.h"

#include "server/rules/input.h"
#include "server/views/page_token.h"

namespace entitled::views {
namespace {

constexpr size_t kStampDigits = 8;

std::string CursorScope(v1::Environment environment, absl::string_view stamp) {
  return absl::StrCat("feed of ", v1::Environment_Name(environment), " at ", stamp);
}

}  // namespace

std::string CursorAt(v1::Environment environment, int64_t position, Instant written) {
  const std::string stamp =
      absl::StrCat(absl::Hex(static_cast<uint32_t>(written.unix_micros), absl::kZeroPad8));
  return stamp + EncodePosition({position}, CursorScope(environment, stamp));
}

std::string CursorAt(rules::Books& books, v1::Environment environment, int64_t position) {
  if (position == 0) return CursorAt(environment, position, Instant());
  const std::vector<FeedStamp>& runs = books.Query(query::kFeedRunAt, position);
  return CursorAt(environment, position, runs.empty() ? Instant() : runs[0].create_time);
}

absl::StatusOr<int64_t> ReadCursor(rules::Books& books, v1::Environment environment,
                                   const std::string& cursor) {
  const int64_t end = books.head().feed_position;
  if (cursor.empty()) return 0;
  if (cursor == "now") return end;
  const std::optional<Position> position = DecodePosition(
      absl::ClippedSubstr(cursor, kStampDigits), CursorScope(environment, cursor.substr(0, kStampDigits)));
  if (!position || position->number < 0) {
    return rules::Invalid("cursor",
                          "is not from this environment's feed; pass one that it gave, \"now\", or none");
  }
  const bool is_ours = CursorAt(books, environment, position->number) == cursor;
  if (position->number <= end && (is_ours || books.Missed())) return position->number;
  return Error(
      absl::StatusCode::kOutOfRange, "CURSOR_AHEAD",
      "cursor names a change that this feed does not have, so it is from another database or was undone by "
      "a restore; go on from an earlier one");
}

}  // namespace entitled::views
