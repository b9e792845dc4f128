#pragma once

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

// Its raw payload is the notification with the nested payloads decoded. Fails only without a notificationUUID
// or signedDate.
absl::StatusOr<v1::StoreEvent> MapAppleNotification(const AppleNotification& notification);

// A transaction that the app reported. The events have no ids.
absl::StatusOr<Events> MapAppleReceipt(const Json& transaction);

}  // namespace entitled::edge
