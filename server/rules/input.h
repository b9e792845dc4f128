#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/limits.h"
#include "common/status.h"
#include "google/protobuf/duration.pb.h"
#include "google/protobuf/timestamp.pb.h"
#include "server/rules/records.h"

// Checks on single fields. Each error is INVALID_ARGUMENT, and names the field and the fix.
namespace entitled::rules {

template <typename... Text>
absl::Status Invalid(absl::string_view field, const Text&... text) {
  return Error(absl::StatusCode::kInvalidArgument, "INVALID_FIELD", field, " ", text...);
}

// A request that is well formed, and can't be met as things stand.
template <typename... Text>
absl::Status Refusal(absl::string_view reason, const Text&... text) {
  return Error(absl::StatusCode::kFailedPrecondition, reason, text...);
}

template <typename... Text>
absl::Status NotFound(const Text&... text) {
  return Error(absl::StatusCode::kNotFound, "NOT_FOUND", text...);
}

// A caller's text, made safe and short enough for a message.
std::string Quoted(absl::string_view text);

// It may be empty.
absl::Status CheckText(absl::string_view field, absl::string_view text,
                       size_t most_bytes = limits::kNameBytes);
absl::Status CheckId(absl::string_view field, absl::string_view id, size_t most_bytes = limits::kNameBytes);
absl::Status CheckRange(absl::string_view field, int64_t value, int64_t least, int64_t most);
// The stores that have a value of their own in v1::Store.
const std::vector<v1::Store>& BuiltInStores();

absl::StatusOr<StoreId> ReadStore(v1::Store kind, absl::string_view name);

// From a message with the fields `store` and `store_name`.
absl::StatusOr<StoreId> ReadStore(const auto& message) {
  return ReadStore(message.store(), message.store_name());
}

absl::StatusOr<EventKey> ReadEventKey(const StoreId& store, absl::string_view app_id,
                                      absl::string_view event_id);
absl::StatusOr<PurchaseKey> ReadPurchaseKey(const StoreId& store, v1::Environment environment,
                                            absl::string_view purchase_id);

// These two read all of a key from a message.
absl::StatusOr<EventKey> ReadEventKey(const auto& message) {
  ASSIGN_OR_RETURN(const StoreId store, ReadStore(message));
  return ReadEventKey(store, message.app_id(), message.event_id());
}

absl::StatusOr<PurchaseKey> ReadPurchaseKey(const auto& message) {
  ASSIGN_OR_RETURN(const StoreId store, ReadStore(message));
  return ReadPurchaseKey(store, message.environment(), message.purchase_id());
}

// Unspecified means production.
absl::StatusOr<v1::Environment> ReadEnvironment(v1::Environment environment);
absl::StatusOr<AccountKey> ReadAccountKey(v1::Environment environment, absl::string_view account_id,
                                          absl::string_view field = "account_id");
// In upper case.
absl::StatusOr<std::string> ReadPriceCurrency(absl::string_view field, absl::string_view code);

absl::StatusOr<Instant> ReadTime(absl::string_view field, const google::protobuf::Timestamp& time);
absl::StatusOr<int64_t> ReadDurationMicros(absl::string_view field,
                                           const google::protobuf::Duration& duration, int64_t least_seconds,
                                           int64_t most_seconds);
google::protobuf::Timestamp ToTimestamp(Instant time);

inline constexpr int64_t kCenturySeconds = int64_t{36'525} * 24 * 3600;

}  // namespace entitled::rules
