#include "tests/edge/stores/play_data.h"

#include "absl/strings/escaping.h"
#include "tests/support/builders.h"

namespace entitled::test {
namespace {

PlaySale NewSale() {
  return {.token = UniqueId("token.AO-J1O"),
          .account = UniqueId("player"),
          .state = {{"regionCode", "US"}, {"acknowledgementState", "ACKNOWLEDGEMENT_STATE_PENDING"}}};
}

}  // namespace

std::string Stamp(absl::Duration from_now) {
  static const absl::Time kNow = absl::FromUnixSeconds(absl::ToUnixSeconds(absl::Now()));
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", kNow + from_now, absl::UTCTimeZone());
}

PlaySale PlaySale::Product(const std::string& product_id, int quantity) {
  PlaySale sale = NewSale();
  sale.AddOrder(UniqueId("GPA."), product_id)["oneTimePurchaseDetails"]["quantity"] = quantity;
  sale.state.update({{"orderId", sale.order_id},
                     {"obfuscatedExternalAccountId", sale.account},
                     {"purchaseCompletionTime", Stamp(-Days(1))},
                     {"purchaseStateContext", {{"purchaseState", "PURCHASED"}}}});
  sale.item() = {{"productId", product_id},
                 {"productOfferDetails", {{"quantity", quantity}, {"refundableQuantity", quantity}}}};
  return sale;
}

PlaySale PlaySale::Subscription(const std::string& product_id, absl::Duration started) {
  PlaySale sale = NewSale();
  sale.SetState("ACTIVE");
  sale.state["startTime"] = Stamp(started);
  sale.state["externalAccountIdentifiers"]["obfuscatedExternalAccountId"] = sale.account;
  sale.state["lineItems"][0] = {{"productId", product_id},
                                {"autoRenewingPlan", {{"autoRenewEnabled", true}}}};
  sale.Renew(started);
  return sale;
}

json& PlaySale::AddOrder(const std::string& id, const std::string& product_id) {
  const json total = {{"currencyCode", "USD"}, {"units", "9"}, {"nanos", 990'000'000}};
  order_id = id;
  order() = {{"orderId", id}, {"purchaseToken", token}, {"state", "PROCESSED"}, {"total", total}};
  return order()["lineItems"][0] = {{"productId", product_id}, {"total", total}};
}

void PlaySale::Renew(absl::Duration started) {
  const std::string id =
      orders.empty() ? UniqueId("GPA.") : absl::StrCat(orders.begin()->first, "..", orders.size() - 1);
  AddOrder(id, item()["productId"])["subscriptionDetails"] = {
      {"servicePeriodStartTime", Stamp(started)}, {"servicePeriodEndTime", Stamp(started + Days(30))}};
  item().update({{"latestSuccessfulOrderId", id}, {"expiryTime", Stamp(started + Days(30))}});
}

json PlaySale::Changed(int notification_type) const {
  return {{subscription() ? "subscriptionNotification" : "oneTimeProductNotification",
           {{"version", "1.0"}, {"notificationType", notification_type}, {"purchaseToken", token}}}};
}

json PlaySale::Voided(bool by_quantity) const {
  return {{"voidedPurchaseNotification",
           {{"purchaseToken", token},
            {"orderId", order_id},
            {"productType", subscription() ? 1 : 2},
            {"refundType", by_quantity ? 2 : 1}}}};
}

json PlaySale::UnderReview() const {
  return {{"pendingRefundReviewNotification",
           {{"pendingRefundToken", "review-" + order_id}, {"orderId", order_id}, {"refundReason", 7}}}};
}

std::string PushBody(const std::string& package_name, const json& notification,
                     const std::string& message_id) {
  const json data = Patched({{"version", "1.0"},
                             {"packageName", package_name},
                             {"eventTimeMillis", std::to_string(absl::ToUnixMillis(absl::Now()))}},
                            notification);
  const json message = {{"data", absl::Base64Escape(data.dump())},
                        {"messageId", message_id},
                        {"message_id", message_id},
                        {"publishTime", Stamp({})},
                        {"publish_time", Stamp({})}};
  return json{{"message", message}, {"subscription", "projects/example/subscriptions/edge"}}.dump();
}

}  // namespace entitled::test
