#include "edge/play/mapping.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/proto_time.h"

namespace entitled::edge {
namespace {

using v1::StoreEvent;

// After a failed renewal, Google can go this long without a word.
constexpr absl::Duration kSilentGrace = absl::Hours(24);
constexpr absl::Duration kReviewTime = absl::Hours(24);

std::optional<int64_t> MoneyMicros(const Json& money) {
  // Google leaves out the fields that are zero.
  const std::optional<int64_t> units = Scaled(money["units"].integer().value_or(0), 1'000'000);
  if (!money.present() || !units) return std::nullopt;
  return *units + std::clamp<int64_t>(money["nanos"].integer().value_or(0), 0, 999'999'999) / 1000;
}

Json OrderLine(const Json& order, absl::string_view product_id) {
  for (const Json& line : order["lineItems"].items()) {
    if (line["productId"].text() == product_id) return line;
  }
  return {};
}

// How much of an order's money has gone back, if that is some and not all.
std::optional<int32_t> PartlyRefundedMilliPercent(const Json& order) {
  const int64_t total = MoneyMicros(order["total"]).value_or(0);
  if (order["state"].text() != "PARTIALLY_REFUNDED" || total == 0) return std::nullopt;
  int64_t refunded = 0;
  for (const Json& refund : order["orderHistory"]["partialRefundEvents"].items()) {
    refunded = std::min(total, refunded + MoneyMicros(refund["refundDetails"]["total"]).value_or(0));
  }
  if (refunded == 0) return std::nullopt;
  return static_cast<int32_t>(
      std::lround(static_cast<double>(refunded) / static_cast<double>(total) * limits::kWholeMilliPercent));
}

absl::string_view SubscriptionState(const PlayPurchase& purchase) {
  return absl::StripPrefix(purchase.state["subscriptionState"].text(), "SUBSCRIPTION_STATE_");
}

bool Renews(absl::string_view state) { return state == "ACTIVE" || state == "IN_GRACE_PERIOD"; }
bool Runs(absl::string_view state) { return Renews(state) || state == "CANCELED"; }
bool Stopped(absl::string_view state) {
  return state == "ON_HOLD" || state == "PAUSED" || state == "EXPIRED";
}

// Whether Google still gives access for a subscription's order, as it does after a refund without revocation.
bool StillRuns(const PlayPurchase& purchase, absl::string_view order_id) {
  const std::vector<Json> items = purchase.state["lineItems"].items();
  return Runs(SubscriptionState(purchase)) && std::any_of(items.begin(), items.end(), [&](const Json& item) {
           return item["latestSuccessfulOrderId"].text() == order_id &&
                  item["expiryTime"].time() > purchase.fetch_time;
         });
}

StoreEvent PlayEvent(const PlayPurchase& purchase, StoreEvent::Type type, const std::string& order_id = "") {
  const Json& state = purchase.state;
  StoreEvent event;
  event.set_store(v1::PLAY_STORE);
  const bool test = state["testPurchase"].present() || state["testPurchaseContext"].present();
  event.set_environment(test ? v1::SANDBOX : v1::PRODUCTION);
  event.set_app_id(purchase.package_name);
  *event.mutable_event_time() = ToProto(purchase.fetch_time);
  event.set_type(type);
  event.set_purchase_id(purchase.token);
  if (purchase.kind == PlayKind::kSubscription) {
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

StoreEvent PlayTerms(const PlayPurchase& purchase, const Json& item, const std::string& order_id) {
  StoreEvent event = PlayEvent(purchase, StoreEvent::PURCHASE, order_id);
  event.set_product_id(item["productId"].string());
  event.set_country(IfUsable(purchase.state["regionCode"].text()));
  event.set_acknowledged(IsAcknowledged(purchase));
  const Json total = OrderLine(purchase.Order(order_id), event.product_id())["total"];
  event.set_access_only(MoneyMicros(total) == 0);
  SetPrice(MoneyMicros(total), total["currencyCode"].text(), event);
  return event;
}

// A refund that only shows in the state is dated at the purchase, so that every void outranks it: a receipt
// or a lagging answer can then never lessen one.
StoreEvent ShownRefund(const PlayPurchase& purchase, const std::string& order_id, const Json& purchase_time) {
  StoreEvent refund = PlayEvent(purchase, StoreEvent::REFUND, order_id);
  *refund.mutable_event_time() =
      ToProto(std::min(purchase_time.time().value_or(purchase.fetch_time), purchase.fetch_time));
  return refund;
}

// `voided` says that Google has announced a refund by quantity.
Events MapProduct(const PlayPurchase& purchase, bool voided) {
  const std::string order_id = purchase.state["orderId"].string();
  const Json paid_time = purchase.state["purchaseCompletionTime"];
  const absl::string_view state = purchase.state["purchaseStateContext"]["purchaseState"].text();
  const auto new_refund = [&] {
    return voided ? PlayEvent(purchase, StoreEvent::REFUND, order_id)
                  : ShownRefund(purchase, order_id, paid_time);
  };
  if (state == "CANCELLED" && (voided || paid_time.present())) return {new_refund()};
  if (state != "PURCHASED") return {};

  Events events;
  const std::vector<Json> items = purchase.state["productLineItem"].items();
  for (const Json& item : items) {
    const Json details = item["productOfferDetails"];
    StoreEvent terms = PlayTerms(purchase, item, order_id);
    if (items.size() > 1) terms.set_item_id(terms.product_id());
    terms.set_quantity(std::max<int64_t>(1, details["quantity"].integer().value_or(1)));
    if (const auto start = paid_time.time()) *terms.mutable_start_time() = ToProto(*start);

    const int64_t left = details["refundableQuantity"].integer().value_or(voided ? 0 : terms.quantity());
    if (left < terms.quantity() || purchase.Order(order_id)["state"].text() == "REFUNDED") {
      StoreEvent& refund = events.emplace_back(new_refund());
      refund.set_item_id(terms.item_id());
      if (left < terms.quantity()) {
        refund.set_refunded_quantity(terms.quantity() - std::max<int64_t>(0, left));
      } else {
        refund.set_keep_access(true);
      }
    }
    events.push_back(std::move(terms));
  }
  return events;
}

// Whether an item was paid for under the token that this one replaces, as in a deferred replacement.
bool CarriedOver(const PlayPurchase& purchase, const Json& item, const Json& order) {
  if (!purchase.state["linkedPurchaseToken"].present()) return false;
  if (item["deferredItemReplacement"].present()) return true;
  // That mark goes once the new item starts, and the old one may still be listed.
  for (const Json& other : purchase.state["lineItems"].items()) {
    const Json replaced = other["itemReplacement"];
    if (replaced["replacementMode"].text() == "DEFERRED" &&
        other["productId"].text() != item["productId"].text() &&
        replaced["productId"].text() == item["productId"].text()) {
      return true;
    }
  }
  return order.present() && (order["purchaseToken"].text() != purchase.token ||
                             !OrderLine(order, item["productId"].text()).present());
}

void AddSubscriptionItem(const PlayPurchase& purchase, const Json& item, absl::Time expiry, Events& events) {
  const absl::string_view state = SubscriptionState(purchase);
  const std::string order_id = item["latestSuccessfulOrderId"].string();
  const Json order = purchase.Order(order_id);
  StoreEvent terms = PlayTerms(purchase, item, order_id);
  // Also for a lone item, because add-ons can come and go under one token.
  terms.set_item_id(terms.product_id());
  const Json linked = purchase.state["linkedPurchaseToken"];
  terms.set_replaces_purchase_id(
      (linked.present() ? linked : purchase.state["outOfAppPurchaseContext"]["expiredPurchaseToken"])
          .string());

  const bool carried_over = CarriedOver(purchase, item, order);
  if (carried_over || item["offerPhase"]["freeTrial"].present()) {
    terms.set_access_only(true);
    terms.clear_price_micros();
    terms.clear_price_currency();
  }

  const Json period = carried_over ? Json() : OrderLine(order, terms.product_id())["subscriptionDetails"];
  const absl::Time paid_until = period["servicePeriodEndTime"].time().value_or(expiry);
  // A top-up's period begins when the last one runs out, but its token takes over at once.
  const Json period_start = item["prepaidPlan"].present() ? Json() : period["servicePeriodStartTime"];
  const Json start = period_start.present() ? period_start : purchase.state["startTime"];
  if (Renews(state) && item["autoRenewingPlan"]["autoRenewEnabled"].is_true()) {
    *terms.mutable_grace_expire_time() = ToProto(expiry + kSilentGrace);
  }
  if (state == "IN_GRACE_PERIOD" && terms.has_grace_expire_time()) expiry = std::min(expiry, paid_until);
  if (Stopped(state)) expiry = std::min(expiry, purchase.fetch_time);
  if (Stopped(state) && purchase.state["canceledStateContext"]["replacementCancellation"].present()) {
    // Google moves the expiry to the moment of the change. The period has to keep its length, or the service
    // would find no unused part to take back.
    expiry = std::max(expiry, paid_until);
    StoreEvent& revocation = events.emplace_back(PlayEvent(purchase, StoreEvent::REVOKE, order_id));
    revocation.set_item_id(terms.item_id());
  }
  *terms.mutable_start_time() = ToProto(std::min(start.time().value_or(purchase.fetch_time), expiry));
  *terms.mutable_expire_time() = ToProto(expiry);

  if (order["state"].text() == "REFUNDED") {
    StoreEvent& refund = events.emplace_back(ShownRefund(purchase, order_id, start));
    refund.set_item_id(terms.item_id());
    refund.set_keep_access(StillRuns(purchase, order_id));
  }
  events.push_back(std::move(terms));
}

Events MapState(const PlayPurchase& purchase) {
  if (purchase.kind != PlayKind::kSubscription) return MapProduct(purchase, /*voided=*/false);
  Events events;
  if (!Runs(SubscriptionState(purchase)) && !Stopped(SubscriptionState(purchase))) return events;
  for (const Json& item : purchase.state["lineItems"].items()) {
    // An item that a deferred replacement will bring has no expiry yet.
    if (const auto expiry = item["expiryTime"].time()) AddSubscriptionItem(purchase, item, *expiry, events);
  }
  return events;
}

Events MapVoid(const PlayNotification& notification, const PlayPurchase& purchase) {
  const bool by_quantity = notification.type == PlayNotification::Type::kPartialVoid;
  const bool subscription = purchase.kind == PlayKind::kSubscription;
  if (by_quantity && !subscription && purchase.state.present()) return MapProduct(purchase, /*voided=*/true);

  const Json order = purchase.Order(notification.order_id);
  StoreEvent refund = PlayEvent(purchase, StoreEvent::REFUND, notification.order_id);
  if (const auto part = PartlyRefundedMilliPercent(order); part && (by_quantity || subscription)) {
    refund.set_refunded_milli_percent(*part);
  } else if (by_quantity && order["state"].text() != "REFUNDED") {
    return {};
  }
  if (purchase.state.present()) {
    Events events = subscription ? MapState(purchase) : Events();
    refund.set_keep_access(StillRuns(purchase, notification.order_id));
    events.push_back(std::move(refund));
    return events;
  }

  // Only the state tells a test purchase from a real one, and a row of the voided list does not even give the
  // kind. A refund of what was never bought does nothing, so one goes to every place that it could belong.
  Events events;
  for (const v1::Environment environment : {v1::SANDBOX, v1::PRODUCTION}) {
    refund.set_environment(environment);
    if (purchase.kind == PlayKind::kUnknown && !notification.order_id.empty()) {
      events.emplace_back(refund).set_transaction_id(notification.order_id);
    }
    events.push_back(refund);
  }
  return events;
}

Events MapRefundReview(const PlayNotification& notification, const PlayPurchase& purchase) {
  if (purchase.token.empty()) return {};
  Events events = MapState(purchase);
  StoreEvent& request =
      events.emplace_back(PlayEvent(purchase, StoreEvent::CONSUMPTION_REQUEST, notification.order_id));
  // Google's time, so that the deadline is Google's and a void closes the request in either order of arrival.
  const absl::Time asked = notification.source["eventTimeMillis"].time().value_or(purchase.fetch_time);
  *request.mutable_event_time() = ToProto(asked);
  *request.mutable_respond_by_time() = ToProto(asked + kReviewTime);
  request.set_response_token(notification.pending_refund_token);
  return events;
}

}  // namespace

bool IsAcknowledged(const PlayPurchase& purchase) {
  return purchase.state["acknowledgementState"].text() == "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED";
}

Events MapPlayPurchase(const PlayPurchase& purchase) {
  Events events = MapState(purchase);
  if (events.empty()) events.push_back(PlayEvent(purchase, StoreEvent::NOTICE));
  SetRawPayload(absl::StrCat(R"({"purchase":)", purchase.state.Dump(), "}"), events.back());
  return events;
}

Events MapPlayNotification(const PlayNotification& notification, const PlayPurchase& purchase) {
  using Type = PlayNotification::Type;
  Events events;
  if (notification.type == Type::kChange) events = MapState(purchase);
  if (notification.type == Type::kVoid || notification.type == Type::kPartialVoid) {
    events = MapVoid(notification, purchase);
  }
  if (notification.type == Type::kRefundReview) events = MapRefundReview(notification, purchase);
  if (events.empty()) events.push_back(PlayEvent(purchase, StoreEvent::NOTICE, notification.order_id));

  for (size_t i = 0; i < events.size(); ++i) {
    events[i].set_store_type(notification.store_type);
    // A retry may fetch another state, whose events must not pass for repeats of these.
    events[i].set_event_id(
        absl::StrCat(notification.event_id, ":", absl::ToUnixMicros(purchase.fetch_time), ":", i));
  }
  events.back().set_event_id(notification.event_id);
  SetRawPayload(absl::StrCat(R"({"notification":)", notification.source.Dump(), R"(,"purchase":)",
                             purchase.state.Dump(), "}"),
                events.back());
  return events;
}

}  // namespace entitled::edge
