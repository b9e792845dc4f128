#include "server/rules/input.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/proto_time.h"

namespace entitled::rules {
namespace {

constexpr int kMostNanos = 999'999'999;

// Protobuf has checked that the text is UTF-8, where U+0080 to U+009F are C2 80 to C2 9F.
bool HasControlCharacter(absl::string_view text) {
  unsigned char previous = 0;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < 0x20 || byte == 0x7F || (previous == 0xC2 && byte < 0xA0)) return true;
    previous = byte;
  }
  return false;
}

}  // namespace

std::string Quoted(absl::string_view text) {
  size_t end = std::min(text.size(), limits::kNameBytes);
  while (end < text.size() && end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
  const absl::string_view shown = text.substr(0, end);
  return absl::StrCat("\"",
                      HasControlCharacter(shown) ? absl::CHexEscape(shown) : absl::Utf8SafeCEscape(shown),
                      end < text.size() ? "...\"" : "\"");
}

absl::Status CheckText(absl::string_view field, absl::string_view text, size_t most_bytes) {
  if (text.size() > most_bytes)
    return Invalid(field, "has ", text.size(), " bytes; use at most ", most_bytes);
  if (HasControlCharacter(text)) return Invalid(field, "has a NUL or control character; remove it");
  return absl::OkStatus();
}

absl::Status CheckId(absl::string_view field, absl::string_view id, size_t most_bytes) {
  return id.empty() ? Invalid(field, "is required; set it") : CheckText(field, id, most_bytes);
}

absl::Status CheckRange(absl::string_view field, int64_t value, int64_t least, int64_t most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return Invalid(field, "is ", value, "; use a number from ", least, " to ", most);
}

const std::vector<v1::Store>& BuiltInStores() {
  static const auto* const stores = [] {
    auto* all = new std::vector<v1::Store>;
    for (int store = v1::STORE_UNSPECIFIED + 1; store <= v1::Store_MAX; ++store) {
      if (store != v1::OTHER_STORE) all->push_back(static_cast<v1::Store>(store));
    }
    return all;
  }();
  return *stores;
}

absl::StatusOr<StoreId> ReadStore(v1::Store kind, absl::string_view name) {
  if (kind == v1::STORE_UNSPECIFIED || !v1::Store_IsValid(kind)) {
    const auto spell = [](std::string* out, v1::Store one) { out->append(v1::Store_Name(one)); };
    return Invalid("store", "must be ", absl::StrJoin(BuiltInStores(), ", ", spell), " or OTHER_STORE");
  }
  if (kind != v1::OTHER_STORE) {
    if (!name.empty()) return Invalid("store_name", "is only for OTHER_STORE; leave it out");
    return StoreId{kind};
  }
  RETURN_IF_ERROR(CheckId("store_name", name, limits::kStoreNameBytes));
  if (!std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; }))
    return Invalid("store_name", "is ", Quoted(name), "; use only letters, digits, \"_\" and \"-\"");
  // Otherwise a policy and the command line could not tell it from that store.
  if (v1::Store same{};
      v1::Store_Parse(absl::AsciiStrToUpper(absl::StrReplaceAll(name, {{"-", "_"}})), &same))
    return Invalid("store_name", "is ", Quoted(name), ", which is a value of store; choose another name");
  return StoreId{kind, absl::AsciiStrToLower(name)};
}

absl::StatusOr<EventKey> ReadEventKey(const StoreId& store, absl::string_view app_id,
                                      absl::string_view event_id) {
  RETURN_IF_ERROR(CheckId("app_id", app_id));
  RETURN_IF_ERROR(CheckId("event_id", event_id));
  return EventKey::Of(store, app_id, event_id);
}

absl::StatusOr<PurchaseKey> ReadPurchaseKey(const StoreId& store, v1::Environment environment,
                                            absl::string_view purchase_id) {
  ASSIGN_OR_RETURN(environment, ReadEnvironment(environment));
  RETURN_IF_ERROR(CheckId("purchase_id", purchase_id, limits::kPurchaseIdBytes));
  return PurchaseKey::Of(store, environment, purchase_id);
}

absl::StatusOr<v1::Environment> ReadEnvironment(v1::Environment environment) {
  if (!v1::Environment_IsValid(environment)) return Invalid("environment", "must be PRODUCTION or SANDBOX");
  return environment == v1::SANDBOX ? v1::SANDBOX : v1::PRODUCTION;
}

absl::StatusOr<AccountKey> ReadAccountKey(v1::Environment environment, absl::string_view account_id,
                                          absl::string_view field) {
  ASSIGN_OR_RETURN(environment, ReadEnvironment(environment));
  RETURN_IF_ERROR(CheckId(field, account_id));
  return AccountKey::Of(environment, account_id);
}

absl::StatusOr<std::string> ReadPriceCurrency(absl::string_view field, absl::string_view code) {
  if (code.size() != 3 || !std::all_of(code.begin(), code.end(), absl::ascii_isalpha)) {
    return Invalid(field, "is ", Quoted(code), "; use a three-letter ISO 4217 code such as USD");
  }
  return absl::AsciiStrToUpper(code);
}

absl::StatusOr<Instant> ReadTime(absl::string_view field, const google::protobuf::Timestamp& time) {
  constexpr int64_t kYearOneSeconds = -62'135'596'800;
  if (time.seconds() < kYearOneSeconds ||
      time.seconds() > Instant::Latest().unix_micros / storage::kSecondMicros || time.nanos() < 0 ||
      time.nanos() > kMostNanos) {
    return Invalid(field,
                   "is not a time from the year 1 to 9999; check that it counts seconds, not milliseconds");
  }
  return Instant{time.seconds() * storage::kSecondMicros + time.nanos() / 1000};
}

absl::StatusOr<int64_t> ReadDurationMicros(absl::string_view field,
                                           const google::protobuf::Duration& duration, int64_t least_seconds,
                                           int64_t most_seconds) {
  const absl::Duration length = FromProto(duration);
  if (length < absl::Seconds(least_seconds) || length > absl::Seconds(most_seconds)) {
    return Invalid(field, "must be from \"", least_seconds, "s\" to \"", most_seconds, "s\"");
  }
  return absl::ToInt64Microseconds(length);
}

google::protobuf::Timestamp ToTimestamp(Instant time) {
  return ToProto(absl::FromUnixMicros(time.unix_micros));
}

}  // namespace entitled::rules
