#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "edge/base/events.h"
#include "edge/base/json.h"

// From Apple's verified payloads to events, as docs/apple.md tabulates it. Pure.
namespace entitled::edge {

struct AppleNotification {
  std::string bundle_id;
  v1::Environment environment = v1::ENVIRONMENT_UNSPECIFIED;
  Json payload;
  // The nested payloads, where there are any.
  Json transaction;
  Json renewal;
};

// Unspecified for Xcode and LocalTesting, whose data the App Store does not sign.
v1::Environment AppleEnvironment(const Json& payload);

// The first event has the notification's id, and its raw payload is the notification with the nested payloads
// decoded. Fails only without a notificationUUID or signedDate.
absl::StatusOr<Events> MapAppleNotification(const AppleNotification& notification);

// A transaction that the app reported. The events have no ids.
absl::StatusOr<Events> MapAppleReceipt(const Json& transaction);

// A transaction that the API listed. Like a receipt it has no renewal info, so its PURCHASE only fills a gap
// and outranks no notification. The ids stay the same until the transaction changes.
absl::StatusOr<Events> MapAppleHistoryRecord(const Json& transaction);

// A subscription's last transaction, as Get All Subscription Statuses gives it.
absl::StatusOr<Events> MapAppleStatus(const Json& transaction, const Json& renewal,
                                      std::optional<int64_t> status);

}  // namespace entitled::edge
