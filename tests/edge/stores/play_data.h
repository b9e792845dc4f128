#pragma once

#include <map>
#include <string>

#include "tests/edge/stores/pki.h"

// Purchases, orders and notifications as Google Play writes them.
namespace entitled::test {

// RFC 3339, this far from a moment that is fixed for the whole run, and close to now.
std::string Stamp(absl::Duration from_now);
inline absl::Duration Days(int count) { return absl::Hours(24) * count; }

json Usd(int cents);

// A token with all that the Play Developer API says about it.
struct PlaySale {
  // Each is new, and by a new account.
  static PlaySale Product(const std::string& product_id = "gems_100", int quantity = 1);
  // Its first period lasts thirty days.
  static PlaySale Subscription(const std::string& product_id = "vip_monthly",
                               absl::Duration started = -Days(10));

  // Adds an order of $9.99 for one product, and makes it the latest.
  json& AddOrder(const std::string& id, const std::string& product_id);
  // Starts the first item's next period of thirty days, at $9.99.
  void Renew(absl::Duration started);
  // Adds a line to the latest order for the same period, and a subscription item that renews with the first.
  void AddItem(const std::string& product_id, int cents);
  // A new token that takes over now, with an order for the time until `until`. This one expires.
  PlaySale ReplaceWith(const std::string& product_id, const std::string& mode, int cents,
                       absl::Duration until);
  // Makes the one-time purchase a rental. An empty period means that Google's catalog lacks the product.
  void Rent(const std::string& period);
  // Refund an order and change nothing else, as a refund without revocation does.
  void RefundWhole(const std::string& id);
  void RefundPart(const std::string& id, int cents);
  void SetState(const std::string& name) { state["subscriptionState"] = "SUBSCRIPTION_STATE_" + name; }

  bool subscription() const { return state.contains("lineItems"); }
  json& item() { return state[subscription() ? "lineItems" : "productLineItem"][0]; }
  json& order() { return orders[order_id]; }

  // The bodies of its notifications.
  json Changed(int notification_type) const;
  json Voided(bool by_quantity = false) const;
  json UnderReview() const;

  std::string token;
  std::string account;
  std::string order_id;
  json state;
  std::map<std::string, json> orders;
  // The OneTimeProducts in Google's catalog, by id.
  std::map<std::string, json> products;
};

// The body of a Pub/Sub push.
std::string PushBody(const std::string& package_name, const json& notification,
                     const std::string& message_id);

}  // namespace entitled::test
