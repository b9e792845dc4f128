#pragma once

#include <map>
#include <string>

#include "edge/base/events.h"
#include "edge/play/notification.h"

// From Google's notifications and purchases to events, as docs/google.md tabulates it. Pure.
namespace entitled::edge {

// What the Play Developer API said about a token.
struct PlayPurchase {
  std::string package_name;
  std::string token;
  // The database's time just before the fetch.
  absl::Time fetch_time;
  PlayKind kind = PlayKind::kUnknown;
  // A ProductPurchaseV2 or SubscriptionPurchaseV2. Absent if Google does not know the token.
  Json state;
  // By id.
  std::map<std::string, Json> orders;

  Json Order(const std::string& id) const {
    const auto found = orders.find(id);
    return found == orders.end() ? Json() : found->second;
  }
};

bool IsAcknowledged(const PlayPurchase& purchase);

// What the purchase's state says, in at least one event. The events have no ids.
Events MapPlayPurchase(const PlayPurchase& purchase);

// At least one event. The last bears the notification's id.
Events MapPlayNotification(const PlayNotification& notification, const PlayPurchase& purchase);

}  // namespace entitled::edge
