#include "edge/play/purchase.h"

#include <algorithm>
#include <vector>

#include "absl/strings/strip.h"
#include "common/proto_time.h"
#include "edge/play/orders.h"

namespace entitled::edge::play {

Json Purchase::Order(const std::string& id) const { return orders.contains(id) ? orders.at(id) : Json(); }

Json Purchase::RentedProduct(const std::string& id) const {
  return rented_products.contains(id) ? rented_products.at(id) : Json();
}

absl::string_view Purchase::StateName() const {
  if (kind != Kind::kSubscription) return state["purchaseStateContext"]["purchaseState"].text();
  return absl::StripPrefix(state["subscriptionState"].text(), "SUBSCRIPTION_STATE_");
}

absl::Time Purchase::StartTime() const {
  const Json start = state[kind == Kind::kSubscription ? "startTime" : "purchaseCompletionTime"];
  return std::min(start.time().value_or(fetch_time), fetch_time);
}

std::string Purchase::ReplacedToken() const {
  const Json linked = state["linkedPurchaseToken"];
  return IfUsable(
      (linked.present() ? linked : state["outOfAppPurchaseContext"]["expiredPurchaseToken"]).text(),
      limits::kPurchaseIdBytes);
}

bool Purchase::IsLive() const {
  const absl::string_view name = StateName();
  if (kind != Kind::kSubscription) return name == "PURCHASED";
  return name == "ACTIVE" || name == "IN_GRACE_PERIOD" || name == "CANCELED";
}

bool Purchase::IsAcknowledged() const {
  return state["acknowledgementState"].text() == "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED";
}

bool Purchase::IsConsumed() const {
  const std::vector<Json> items = state["productLineItem"].items();
  return std::any_of(items.begin(), items.end(), [](const Json& item) {
    return item["productOfferDetails"]["consumptionState"].text() == "CONSUMPTION_STATE_CONSUMED";
  });
}

v1::StoreEvent NewEvent(const Purchase& purchase, v1::StoreEvent::Type type, const std::string& order_id) {
  const Json& state = purchase.state;
  v1::StoreEvent event;
  event.set_store(v1::PLAY_STORE);
  const bool test = state["testPurchase"].present() || state["testPurchaseContext"].present();
  event.set_environment(test ? v1::SANDBOX : v1::PRODUCTION);
  event.set_app_id(purchase.package_name);
  *event.mutable_event_time() = ToProto(purchase.fetch_time);
  event.set_type(type);
  event.set_purchase_id(purchase.token);
  if (purchase.kind == Kind::kSubscription) {
    event.set_transaction_id(order_id);
  } else {
    event.set_order_id(order_id);
  }
  for (const Json& holder : {state, state["externalAccountIdentifiers"],
                             state["outOfAppPurchaseContext"]["expiredExternalAccountIdentifiers"]}) {
    if (event.account_id().empty())
      event.set_account_id(IfUsable(holder["obfuscatedExternalAccountId"].text()));
  }
  return event;
}

v1::StoreEvent NewTerms(const Purchase& purchase, const std::string& order_id,
                        const std::string& product_id) {
  v1::StoreEvent event = NewEvent(purchase, v1::StoreEvent::PURCHASE, order_id);
  event.set_product_id(product_id);
  event.set_country(IfUsable(purchase.state["regionCode"].text()));
  const bool needs_consuming = purchase.must_be_consumed && purchase.kind != Kind::kSubscription;
  event.set_acknowledged(needs_consuming ? purchase.IsConsumed() : purchase.IsAcknowledged());
  const Json total = OrderLine(purchase.Order(order_id), product_id)["total"];
  SetPrice(MoneyMicros(total), total["currencyCode"].text(), event);
  return event;
}

}  // namespace entitled::edge::play
