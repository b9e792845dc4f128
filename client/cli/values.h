#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "google/protobuf/message.h"

// Reads values as people type them. An error quotes the text and says what would do.
namespace entitled::cli {

absl::StatusOr<int64_t> ParseCount(absl::string_view text);

// A date, a time and a zone, in any usual spelling of ISO 8601. Nothing if it is not one.
std::optional<absl::Time> ParseZonedTime(absl::string_view text);

// The same, but without a zone it is in UTC, and a date alone means its start.
absl::StatusOr<absl::Time> ParseInstant(absl::string_view text);

// "90s", "1h30m" or "30d". Always positive.
absl::StatusOr<absl::Duration> ParseSpan(absl::string_view text);

// A decimal amount of money, such as "12.50", in millionths.
absl::StatusOr<int64_t> ParseMicros(absl::string_view text);

// Sets a field, or adds to a repeated one, by its type.
absl::Status SetField(google::protobuf::Message& message, const google::protobuf::FieldDescriptor& field,
                      const std::string& text);

}  // namespace entitled::cli
