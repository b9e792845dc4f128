#include "client/cli/values.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/stores.h"
#include "client/cli/text.h"
#include "common/limits.h"
#include "common/proto_time.h"
#include "common/status.h"
#include "entitled/v1/catalog.pb.h"
#include "entitled/v1/common.pb.h"

namespace entitled::cli {
namespace {

using google::protobuf::FieldDescriptor;

absl::Status IsNot(absl::string_view text, absl::string_view wanted) {
  return absl::InvalidArgumentError(absl::StrCat("\"", text, "\" is not ", wanted));
}

// What may be typed for an enum: "open, answered, overdue, closed".
std::string ChoicesOf(const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string> names;
  // The first value of every enum means "not given".
  for (int i = 1; i < type.value_count(); ++i) names.push_back(absl::AsciiStrToLower(type.value(i)->name()));
  return absl::StrJoin(names, ", ");
}

absl::StatusOr<int> ParseChoice(const google::protobuf::EnumDescriptor& type, absl::string_view text) {
  const auto* value = type.FindValueByName(absl::AsciiStrToUpper(absl::StrReplaceAll(text, {{"-", "_"}})));
  if (value != nullptr && value->number() != 0) return value->number();
  return IsNot(text, "one of " + ChoicesOf(type));
}

// "creator-1=12.5%". The sign is required, so that nobody types basis points or a fraction.
absl::Status ParseShare(absl::string_view text, v1::CreatorShare& share) {
  constexpr int64_t kMicrosPerBasisPoint = 10'000;
  const size_t split = text.rfind('=');
  absl::string_view percent = split == absl::string_view::npos ? "" : text.substr(split + 1);
  const int64_t micros = absl::ConsumeSuffix(&percent, "%") ? ParseMicros(percent).value_or(0) : 0;
  const int64_t basis_points = micros / kMicrosPerBasisPoint;
  if (micros % kMicrosPerBasisPoint != 0 || basis_points < 1 || basis_points > limits::kWholeBasisPoints) {
    return IsNot(text, "a creator and a share from 0.01% to 100%, such as creator-1=30%");
  }
  share.set_account_id(std::string(text.substr(0, split)));
  share.set_basis_points(static_cast<int32_t>(basis_points));
  return absl::OkStatus();
}

absl::Status ParseInto(google::protobuf::Message& message, absl::string_view text) {
  if (message.GetDescriptor() == google::protobuf::Duration::descriptor()) {
    ASSIGN_OR_RETURN(const absl::Duration span, ParseSpan(text));
    message.CopyFrom(ToProto(span));
  } else if (message.GetDescriptor() == google::protobuf::Timestamp::descriptor()) {
    ASSIGN_OR_RETURN(const absl::Time time, ParseInstant(text));
    message.CopyFrom(ToProto(time));
  } else if (auto* share = dynamic_cast<v1::CreatorShare*>(&message)) {
    return ParseShare(text, *share);
  } else {
    const size_t split = text.rfind('=');
    if (split == absl::string_view::npos) return IsNot(text, "a currency and amount such as gem=100");
    ASSIGN_OR_RETURN(const int64_t count, ParseCount(text.substr(split + 1)));
    auto& amount = dynamic_cast<v1::Amount&>(message);
    amount.set_currency(std::string(text.substr(0, split)));
    amount.set_amount(count);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int64_t> ParseCount(absl::string_view text) {
  int64_t count = 0;
  if (!absl::SimpleAtoi(text, &count) || count < 1) return IsNot(text, "a whole number from 1 up, in digits");
  return count;
}

std::optional<absl::Time> ParseZonedTime(absl::string_view text) {
  for (const char* format : {"%E4Y-%m-%d%ET%H:%M:%E*S %Ez", "%E4Y-%m-%d %H:%M:%E*S %Ez",
                             "%E4Y-%m-%d%ET%H:%M %Ez", "%E4Y-%m-%d %H:%M %Ez"}) {
    absl::Time time;
    if (absl::ParseTime(format, text, &time, nullptr) && !absl::StrContains(text, "infinite")) return time;
  }
  return std::nullopt;
}

absl::StatusOr<absl::Time> ParseInstant(absl::string_view text) {
  for (const char* rest : {"", "Z", " 00:00:00Z"}) {
    if (const std::optional<absl::Time> time = ParseZonedTime(absl::StrCat(text, rest))) return *time;
  }
  return IsNot(text, "a time such as 2030-01-31 (in UTC) or 2030-01-31T18:00:00+09:00");
}

absl::StatusOr<absl::Duration> ParseSpan(absl::string_view text) {
  const std::string lower = absl::AsciiStrToLower(text);
  // Abseil has no unit for days.
  const bool days = lower.ends_with('d') && lower.find_first_of("hms") == std::string::npos;
  absl::Duration span;
  if (!absl::ParseDuration(absl::StrReplaceAll(lower, {{"d", days ? "h" : "d"}}), &span) ||
      span <= absl::ZeroDuration() || span == absl::InfiniteDuration()) {
    return IsNot(text, "a length of time such as 90s, 1h30m or 30d");
  }
  return days ? span * 24 : span;
}

absl::StatusOr<int64_t> ParseMicros(absl::string_view text) {
  constexpr size_t kPlaces = 6;
  auto [whole, fraction] = std::pair<std::string, std::string>(absl::StrSplit(text, absl::MaxSplits('.', 1)));
  if (fraction.size() <= kPlaces) {
    fraction.resize(kPlaces, '0');
    if (absl::StatusOr<int64_t> micros = ParseCount(whole + fraction); micros.ok()) return micros;
  }
  return IsNot(text, "a positive amount such as 1234.50, with a point and up to six decimals");
}

absl::Status SetField(google::protobuf::Message& message, const FieldDescriptor& field,
                      const std::string& text) {
  if (!IsUtf8(text)) return IsNot(text, "UTF-8");
  if (field.enum_type() == v1::Store_descriptor()) {
    ASSIGN_OR_RETURN(const StoreName store, StoreName::Parse(text));
    store.CopyTo(message);
    return absl::OkStatus();
  }
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return ParseInto(field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                           : *reflection.MutableMessage(&message, &field),
                       text);
    case FieldDescriptor::CPPTYPE_STRING:
      field.is_repeated() ? reflection.AddString(&message, &field, text)
                          : reflection.SetString(&message, &field, text);
      break;
    case FieldDescriptor::CPPTYPE_ENUM: {
      ASSIGN_OR_RETURN(const int number, ParseChoice(*field.enum_type(), text));
      reflection.SetEnumValue(&message, &field, number);
      break;
    }
    case FieldDescriptor::CPPTYPE_BOOL: {
      bool yes = false;
      if (!absl::SimpleAtob(text, &yes)) return IsNot(text, "yes or no");
      reflection.SetBool(&message, &field, yes);
      break;
    }
    case FieldDescriptor::CPPTYPE_INT32: {
      ASSIGN_OR_RETURN(const int64_t count, ParseCount(text));
      if (!std::in_range<int32_t>(count)) return IsNot(text, "small enough");
      reflection.SetInt32(&message, &field, static_cast<int32_t>(count));
      break;
    }
    default: {
      ASSIGN_OR_RETURN(const int64_t count, ParseCount(text));
      reflection.SetInt64(&message, &field, count);
    }
  }
  return absl::OkStatus();
}

}  // namespace entitled::cli
