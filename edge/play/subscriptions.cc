#include "edge/play/subscriptions.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "common/proto_time.h"
#include "edge/play/orders.h"
#include "edge/play/payments.h"
#include "edge/play/refunds.h"

namespace entitled::edge::play {
namespace {

// After a renewal fails, Google keeps trying for this long without a word, and the player keeps access.
constexpr absl::Duration kSilentRetries = absl::Hours(48);
// Those retries can follow a silent day of grace.
constexpr absl::Duration kSilentGrace = absl::Hours(24);

bool HasStopped(const Purchase& purchase) {
  const absl::string_view state = purchase.StateName();
  return state == "ON_HOLD" || state == "PAUSED" || state == "EXPIRED";
}

// The item for a product that the player has or had. With `waiting`, the one that a deferred replacement will
// bring, which has no expiry yet.
Json FindItem(const Purchase& purchase, absl::string_view product_id, bool waiting = false) {
  for (const Json& item : purchase.state["lineItems"].items()) {
    if (item["productId"].text() == product_id && item["expiryTime"].present() != waiting) return item;
  }
  return {};
}

// The item that is still to take this one's place. Absent if there is none.
Json Successor(const Purchase& purchase, const Json& item) {
  return FindItem(purchase, item["deferredItemReplacement"]["productId"].text(), /*waiting=*/true);
}

// Whether another period is to follow, of this item or of its successor.
bool WillRenew(const Purchase& purchase, const Json& item) {
  const absl::string_view state = purchase.StateName();
  if (state == "CANCELED" || state == "EXPIRED" || item["deferredItemRemoval"].present()) return false;
  const Json successor = Successor(purchase, item);
  const Json plan = (successor.present() ? successor : item)["autoRenewingPlan"];
  // Instalments that are cancelled go on until the commitment is paid.
  const Json instalments = plan["installmentDetails"];
  if (instalments["pendingCancellation"].present()) {
    return instalments["remainingCommittedPaymentsCount"].integer() > 0;
  }
  return plan["autoRenewEnabled"].is_true();
}

// When the item's access ends if Google says no more.
absl::Time AccessEnd(const Purchase& purchase, const Json& item) {
  const absl::Time expiry = item["expiryTime"].time().value_or(absl::InfinitePast());
  if (HasStopped(purchase)) return std::min(expiry, purchase.fetch_time);
  if (!WillRenew(purchase, item)) return expiry;
  const bool still_trying = purchase.fetch_time > expiry + kSilentGrace;
  return expiry + kSilentRetries + (still_trying ? kSilentGrace : absl::ZeroDuration());
}

// For a renewal whose order does not give its period: when it was charged or, without the order, when the
// period before it ended. The token's own start could be years earlier, and before a cutover.
std::optional<absl::Time> RenewalTime(const Purchase& purchase, const v1::StoreEvent& terms) {
  const std::vector<std::string> earlier = EarlierOrderIds(terms.transaction_id());
  if (earlier.empty() || terms.access_only()) return std::nullopt;
  if (const auto charged = purchase.Order(terms.transaction_id())["createTime"].time()) return charged;
  const Json line = OrderLine(purchase.Order(earlier.back()), terms.product_id());
  return line["subscriptionDetails"]["servicePeriodEndTime"].time();
}

void SetPeriod(const Purchase& purchase, const Json& item, absl::Time expiry, v1::StoreEvent& terms) {
  const Json line = OrderLine(purchase.Order(terms.transaction_id()), terms.product_id());
  const Json period = IsCarriedOver(purchase, item) ? Json() : line["subscriptionDetails"];
  const absl::Time token_start = purchase.state["startTime"].time().value_or(purchase.fetch_time);
  absl::Time start =
      period["servicePeriodStartTime"].time().value_or(RenewalTime(purchase, terms).value_or(token_start));
  // A top-up pays for the time after the last period, but its token takes over at once.
  const bool takes_over =
      purchase.state["linkedPurchaseToken"].present() && !IsRenewal(terms.transaction_id());
  if (takes_over || item["prepaidPlan"].present()) start = std::min(start, token_start);

  const absl::Time access_end = AccessEnd(purchase, item);
  expiry = std::min(expiry, access_end);
  // Google moves the expiry to the end of the grace period.
  if (purchase.StateName() == "IN_GRACE_PERIOD") {
    expiry = std::min(expiry, period["servicePeriodEndTime"].time().value_or(expiry));
  }
  *terms.mutable_start_time() = ToProto(std::min(start, expiry));
  *terms.mutable_expire_time() = ToProto(expiry);
  if (access_end > expiry) *terms.mutable_grace_expire_time() = ToProto(access_end);
}

void SetStatus(const Purchase& purchase, const Json& item, v1::StoreEvent& terms) {
  terms.set_refreshable(true);
  terms.set_will_renew(WillRenew(purchase, item));
  if (purchase.StateName() == "ON_HOLD") terms.set_suspension(v1::StoreEvent::ON_HOLD);
  if (purchase.StateName() == "PAUSED") terms.set_suspension(v1::StoreEvent::PAUSED);
  if (!terms.will_renew()) return;
  terms.set_next_product_id(IfUsable(item["deferredItemReplacement"]["productId"].text()));
  terms.set_next_plan_id(IfUsable(Successor(purchase, item)["offerDetails"]["basePlanId"].text()));
}

// The refund that an order shows for one of its products, if any.
std::optional<v1::StoreEvent> LineRefund(const Purchase& purchase, const std::string& order_id,
                                         const std::string& product_id) {
  const int32_t part = RefundedParts(purchase, purchase.Order(order_id), RefundSource::kShown)[product_id];
  if (part == 0) return std::nullopt;
  v1::StoreEvent refund = NewRefund(purchase, order_id, RefundSource::kShown);
  refund.set_item_id(product_id);
  SetRefundedPart(part, refund);
  refund.set_keep_access(StillRuns(purchase, product_id));
  return refund;
}

bool IsLatest(const Purchase& purchase, const std::string& order_id, const std::string& product_id) {
  const std::vector<Json> items = purchase.state["lineItems"].items();
  return std::any_of(items.begin(), items.end(), [&](const Json& item) {
    return item["productId"].text() == product_id && item["latestSuccessfulOrderId"].text() == order_id &&
           item["expiryTime"].present();
  });
}

void AddEarlierLine(const Purchase& purchase, const std::string& order_id, const Json& line, Events& events) {
  const std::string product_id = line["productId"].string();
  const std::string token = PayingToken(purchase, purchase.Order(order_id));
  const bool paid_here = token == purchase.token;
  if (paid_here && IsLatest(purchase, order_id, product_id)) return;
  if (const auto refund = LineRefund(purchase, order_id, product_id)) {
    events.emplace_back(*refund).set_purchase_id(token);
  }

  const std::optional<absl::Time> start = line["subscriptionDetails"]["servicePeriodStartTime"].time();
  const std::optional<absl::Time> end = line["subscriptionDetails"]["servicePeriodEndTime"].time();
  v1::StoreEvent terms = PaymentTerms(purchase, order_id, product_id, FindItem(purchase, product_id));
  // A period that is over and cost nothing has nothing left to give.
  if (!paid_here || !start || !end || terms.access_only()) return;
  *terms.mutable_start_time() = ToProto(*start);
  *terms.mutable_expire_time() = ToProto(*end);
  // What was fetched while the period ran knew more, such as a deferred end, so all of that outranks this.
  *terms.mutable_event_time() = ToProto(purchase.StartTime());
  // An add-on that was revoked may no longer be listed, and then nothing else would end it.
  if (*end > purchase.fetch_time && !StillRuns(purchase, product_id)) {
    events.emplace_back(NewEvent(purchase, v1::StoreEvent::REVOKE, order_id)).set_item_id(product_id);
  }
  events.push_back(std::move(terms));
}

// The old plan of a deferred replacement ran under the token's first order. If Google stops listing it once
// the new plan has started, nothing else would end its grace period.
void EndUnlistedOldPlan(const Purchase& purchase, const Json& item, Events& events) {
  const Json replaced = item["itemReplacement"];
  const std::vector<std::string> earlier = EarlierOrderIds(item["latestSuccessfulOrderId"].text());
  if (replaced["replacementMode"].text() != "DEFERRED" || earlier.empty()) return;
  const std::string old_product = IfUsable(replaced["productId"].text());
  if (old_product.empty() || FindItem(purchase, old_product).present()) return;
  events.emplace_back(NewEvent(purchase, v1::StoreEvent::REVOKE, earlier.front())).set_item_id(old_product);
}

}  // namespace

Events MapSubscription(const Purchase& purchase) {
  Events events;
  if (!purchase.IsLive() && !HasStopped(purchase)) return events;
  for (const Json& item : purchase.state["lineItems"].items()) {
    const std::optional<absl::Time> expiry = item["expiryTime"].time();
    if (!expiry) continue;
    const std::string order_id = item["latestSuccessfulOrderId"].string();
    const std::string product_id = item["productId"].string();
    if (const auto refund = LineRefund(purchase, order_id, product_id)) events.push_back(*refund);
    v1::StoreEvent& terms = events.emplace_back(PaymentTerms(purchase, order_id, product_id, item));
    SetPeriod(purchase, item, *expiry, terms);
    SetStatus(purchase, item, terms);
  }
  return events;
}

Events MapEarlierOrders(const Purchase& purchase) {
  Events events;
  if (purchase.kind != Kind::kSubscription || (!purchase.IsLive() && !HasStopped(purchase))) return events;
  std::vector<std::pair<absl::Time, std::string>> orders;
  for (const auto& [id, order] : purchase.orders) {
    if (WasCharged(order)) orders.emplace_back(order["createTime"].time().value_or(absl::InfinitePast()), id);
  }
  std::sort(orders.begin(), orders.end());
  for (const auto& [time, id] : orders) {
    for (const Json& line : purchase.Order(id)["lineItems"].items())
      AddEarlierLine(purchase, id, line, events);
  }
  for (const Json& item : purchase.state["lineItems"].items()) EndUnlistedOldPlan(purchase, item, events);
  return events;
}

bool StillRuns(const Purchase& purchase, absl::string_view product_id) {
  const std::vector<Json> items = purchase.state["lineItems"].items();
  return purchase.IsLive() && std::any_of(items.begin(), items.end(), [&](const Json& item) {
           return item["productId"].text() == product_id && AccessEnd(purchase, item) > purchase.fetch_time;
         });
}

std::string PayingToken(const Purchase& purchase, const Json& order) {
  const std::string token = IfUsable(order["purchaseToken"].text(), limits::kPurchaseIdBytes);
  return token.empty() || !purchase.state["linkedPurchaseToken"].present() ? purchase.token : token;
}

}  // namespace entitled::edge::play
