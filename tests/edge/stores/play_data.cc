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

std::string PreciseNow() {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E6SZ", absl::Now(), absl::UTCTimeZone());
}

}  // namespace

std::string Stamp(absl::Duration from_now) {
  static const absl::Time kNow = absl::FromUnixSeconds(absl::ToUnixSeconds(absl::Now()));
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", kNow + from_now, absl::UTCTimeZone());
}

json Usd(int cents) {
  // Google leaves out the fields that are zero.
  json money = {{"currencyCode", "USD"}};
  if (cents >= 100) money["units"] = std::to_string(cents / 100);
  if (cents % 100 != 0) money["nanos"] = cents % 100 * 10'000'000;
  return money;
}

PlaySale PlaySale::Product(const std::string& product_id, int quantity) {
  PlaySale sale = NewSale();
  sale.AddOrder(UniqueId("GPA."), product_id)["oneTimePurchaseDetails"]["quantity"] = quantity;
  sale.state.update({{"orderId", sale.order_id},
                     {"obfuscatedExternalAccountId", sale.account},
                     {"purchaseCompletionTime", Stamp(-Days(1))},
                     {"purchaseStateContext", {{"purchaseState", "PURCHASED"}}}});
  sale.item() = {{"productId", product_id},
                 {"productOfferDetails",
                  {{"quantity", quantity},
                   {"refundableQuantity", quantity},
                   {"purchaseOptionId", "buy"},
                   {"consumptionState", "CONSUMPTION_STATE_YET_TO_BE_CONSUMED"}}}};
  return sale;
}

PlaySale PlaySale::Subscription(const std::string& product_id, absl::Duration started) {
  PlaySale sale = NewSale();
  sale.SetState("ACTIVE");
  sale.state["startTime"] = Stamp(started);
  sale.state["externalAccountIdentifiers"]["obfuscatedExternalAccountId"] = sale.account;
  sale.state["lineItems"][0] = {
      {"productId", product_id},
      {"offerDetails", {{"basePlanId", "monthly"}}},
      {"autoRenewingPlan", {{"autoRenewEnabled", true}, {"recurringPrice", Usd(999)}}}};
  sale.Renew(started);
  return sale;
}

json& PlaySale::AddOrder(const std::string& id, const std::string& product_id) {
  const json total = Usd(999);
  order_id = id;
  order() = {{"orderId", id}, {"purchaseToken", token}, {"state", "PROCESSED"}, {"total", total}};
  return order()["lineItems"][0] = {{"productId", product_id}, {"total", total}};
}

void PlaySale::Renew(absl::Duration started) {
  const std::string id =
      orders.empty() ? UniqueId("GPA.") : absl::StrCat(orders.begin()->first, "..", orders.size() - 1);
  AddOrder(id, item()["productId"])["subscriptionDetails"] = {
      {"basePlanId", item()["offerDetails"]["basePlanId"]},
      {"offerPhaseDetails", {{"baseDetails", json::object()}}},
      {"servicePeriodStartTime", Stamp(started)},
      {"servicePeriodEndTime", Stamp(started + Days(30))}};
  order()["createTime"] = Stamp(started);
  item().update({{"latestSuccessfulOrderId", id}, {"expiryTime", Stamp(started + Days(30))}});
  item()["offerPhase"] = {{"basePrice", json::object()}};
}

void PlaySale::AddItem(const std::string& product_id, int cents) {
  json added = Patched(item(), {{"productId", product_id}});
  added["autoRenewingPlan"]["recurringPrice"] = Usd(cents);
  state["lineItems"].push_back(added);
  json line = Patched(order()["lineItems"][0], {{"productId", product_id}});
  line["total"] = Usd(cents);
  order()["lineItems"].push_back(line);
}

PlaySale PlaySale::ReplaceWith(const std::string& product_id, const std::string& mode, int cents,
                               absl::Duration until) {
  const absl::Duration now = -absl::Minutes(1);
  PlaySale next = Subscription(product_id, now);
  next.account = account;
  next.state["externalAccountIdentifiers"]["obfuscatedExternalAccountId"] = account;
  next.state["linkedPurchaseToken"] = token;
  next.item()["expiryTime"] = Stamp(until);
  next.item()["offerPhase"] = {{"prorationPeriod", json::object()}};
  if (!mode.empty())
    next.item()["itemReplacement"] = {{"productId", item()["productId"]}, {"replacementMode", mode}};
  json& line = next.order()["lineItems"][0];
  line["total"] = next.order()["total"] = Usd(cents);
  line["subscriptionDetails"]["servicePeriodEndTime"] = Stamp(until);
  line["subscriptionDetails"]["offerPhaseDetails"] = {{"prorationPeriodDetails", json::object()}};

  SetState("EXPIRED");
  state["canceledStateContext"]["replacementCancellation"] = json::object();
  for (json& replaced : state["lineItems"]) {
    replaced["expiryTime"] = Stamp(now);
    replaced["autoRenewingPlan"].erase("autoRenewEnabled");
  }
  return next;
}

void PlaySale::Rent(const std::string& period) {
  item()["productOfferDetails"].update({{"purchaseOptionId", "rent"}, {"rentOfferDetails", json::object()}});
  if (period.empty()) return;
  const std::string id = item()["productId"];
  products[id] = {
      {"productId", id},
      {"purchaseOptions",
       json::array({{{"purchaseOptionId", "buy"}, {"buyOption", json::object()}},
                    {{"purchaseOptionId", "rent"}, {"rentOption", {{"rentalPeriod", period}}}}})}};
}

void PlaySale::RefundWhole(const std::string& id) {
  orders[id]["state"] = "REFUNDED";
  orders[id]["orderHistory"]["refundEvent"] = {{"eventTime", PreciseNow()},
                                               {"refundDetails", {{"total", orders[id]["total"]}}}};
}

void PlaySale::RefundPart(const std::string& id, int cents) {
  orders[id]["state"] = "PARTIALLY_REFUNDED";
  orders[id]["orderHistory"]["partialRefundEvents"].push_back({{"createTime", PreciseNow()},
                                                               {"state", "PROCESSED_SUCCESSFULLY"},
                                                               {"refundDetails", {{"total", Usd(cents)}}}});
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
