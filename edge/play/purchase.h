#pragma once

#include <map>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "edge/base/events.h"
#include "edge/base/json.h"
#include "edge/play/notification.h"

namespace entitled::edge::play {

// What the Play Developer API said about a token.
struct Purchase {
  std::string package_name;
  std::string token;
  // The database's time just before the fetch.
  absl::Time fetch_time;
  Kind kind = Kind::kUnknown;
  // A ProductPurchaseV2 or SubscriptionPurchaseV2. Absent if Google does not know the token.
  Json state;
  // Google knew the token and has dropped it, as it does 60 days after a subscription ends.
  bool gone = false;
  // By id. One that Google does not know is absent.
  std::map<std::string, Json> orders;
  // The OneTimeProduct of each rented item, by product id. Only that says how long a rental lasts.
  std::map<std::string, Json> rented_products;
  // The edge consumes one-time purchases, so one that is only acknowledged still needs a task.
  bool must_be_consumed = false;
  // A notification of a change, a receipt or support asked for this token's present state. If not, the edge
  // dug it up by itself, as it does for a void or for a replaced token.
  bool asked_for = true;
  // Google told this ledger that the token is new, so no earlier system delivered any of its orders.
  bool announced_as_new = false;
  // What the edge dug up is passed on only if it started at this time or later. See ServiceLink::OwedSince.
  absl::Time owed_since = absl::InfinitePast();

  Json Order(const std::string& id) const;
  Json RentedProduct(const std::string& id) const;

  // Without Google's prefix, such as "ACTIVE" for a subscription or "PURCHASED" for a one-time purchase.
  absl::string_view StateName() const;
  // When the token was granted, and no later than the fetch.
  absl::Time StartTime() const;
  // The token that this one takes over from, if any.
  std::string ReplacedToken() const;
  // The player has paid, and Google has not ended the purchase or put it on hold.
  bool IsLive() const;
  bool IsAcknowledged() const;
  bool IsConsumed() const;
};

// An event about one of the purchase's orders, dated at the fetch. It has no id.
v1::StoreEvent NewEvent(const Purchase& purchase, v1::StoreEvent::Type type,
                        const std::string& order_id = "");

// The PURCHASE of one product in an order, with the terms that both kinds of purchase have.
v1::StoreEvent NewTerms(const Purchase& purchase, const std::string& order_id, const std::string& product_id);

}  // namespace entitled::edge::play
