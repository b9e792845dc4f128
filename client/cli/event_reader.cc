#include "client/cli/event_reader.h"

#include <cstdio>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/values.h"
#include "common/files.h"
#include "common/json_errors.h"
#include "common/status.h"

namespace entitled::cli {
namespace {

// Databases and scripts write "2030-01-31 18:00:00+09" where Protobuf wants RFC 3339.
std::string WithStandardTimes(absl::string_view line) {
  std::vector<std::string> parts = absl::StrSplit(line, '"');
  for (size_t i = 2; i < parts.size(); ++i) {
    const bool is_time = (parts[i - 2].ends_with("_time") || parts[i - 2].ends_with("Time")) &&
                         absl::StripAsciiWhitespace(parts[i - 1]) == ":";
    if (const std::optional<absl::Time> time = is_time ? ParseZonedTime(parts[i]) : std::nullopt) {
      parts[i] = absl::FormatTime("%Y-%m-%dT%H:%M:%E9SZ", *time, absl::UTCTimeZone());
    }
  }
  return absl::StrJoin(parts, "\"");
}

absl::StatusOr<v1::StoreEvent> ParseEvent(absl::string_view text, v1::Environment environment) {
  if (text.size() > EventReader::kLineBytes) return absl::InvalidArgumentError("it is longer than 1 MiB");
  if (absl::StartsWith(text, "["))
    return absl::InvalidArgumentError("it is an array; put one event on each line");
  v1::StoreEvent event;
  // A line is tried as it stands first, so that the usual one is read only once.
  if (!TryParseJson(text, event)) RETURN_IF_ERROR(ParseJson(WithStandardTimes(text), event));
  if (environment == v1::SANDBOX && event.environment() == v1::PRODUCTION) {
    return absl::InvalidArgumentError("it is a PRODUCTION event, and --sandbox was given");
  }
  return event;
}

}  // namespace

absl::StatusOr<EventReader> EventReader::Open(const std::string& path, v1::Environment environment) {
  ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
  return EventReader(std::move(file), environment);
}

bool EventReader::ReadLine() {
  text_.clear();
  for (int c = 0; (c = getc_unlocked(file_.get())) != EOF;) {
    if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
    if (c == '\r' || c == '\n') return true;
    if (text_.size() <= kLineBytes) text_.push_back(static_cast<char>(c));
  }
  return !text_.empty() && file_.status().ok();
}

absl::StatusOr<std::optional<EventReader::Line>> EventReader::Next() {
  while (ReadLine()) {
    ++number_;
    const bool blank = absl::StripAsciiWhitespace(absl::StripPrefix(text_, "\xEF\xBB\xBF")).empty();
    if (!blank || text_.size() > kLineBytes) return Line{number_, ParseEvent(text_, environment_)};
  }
  RETURN_IF_ERROR(file_.status());
  return std::nullopt;
}

}  // namespace entitled::cli
