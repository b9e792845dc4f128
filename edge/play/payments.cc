#include "edge/play/payments.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "common/limits.h"
#include "edge/play/orders.h"

namespace entitled::edge::play {
namespace {

// How the item replaced another. Google shows it for 60 days, but it only bears on the token's first order.
absl::string_view ReplacementMode(const Json& item, const std::string& order_id) {
  return IsRenewal(order_id) ? "" : item["itemReplacement"]["replacementMode"].text();
}

bool IsOldPlanOfDeferral(const Purchase& purchase, const Json& item) {
  if (item["deferredItemReplacement"].present()) return true;
  // That mark goes once the new plan starts, and the old one may still be listed.
  const std::vector<Json> items = purchase.state["lineItems"].items();
  return std::any_of(items.begin(), items.end(), [&](const Json& other) {
    return other["itemReplacement"]["replacementMode"].text() == "DEFERRED" &&
           other["productId"].text() != item["productId"].text() &&
           other["itemReplacement"]["productId"].text() == item["productId"].text();
  });
}

// The pricing phase that an order paid for.
struct Phase {
  bool trial = false;
  bool proration = false;
  // The phase that a proration period was made from, if any: BASE, INTRODUCTORY or FREE_TRIAL.
  absl::string_view original;
};

// The order is the authority. The item tells only of the present, so it stands in for its latest order alone.
Phase PhaseOf(const Json& line, const Json& item, const std::string& order_id) {
  const Json details = line["subscriptionDetails"]["offerPhaseDetails"];
  if (details.present()) {
    const Json proration = details["prorationPeriodDetails"];
    return {details["freeTrialDetails"].present(), proration.present(),
            proration["originalOfferPhase"].text()};
  }
  const Json phase = item["latestSuccessfulOrderId"].text() == order_id ? item["offerPhase"] : Json();
  const Json proration = phase["prorationPeriod"];
  return {phase["freeTrial"].present() || line["subscriptionDetails"]["offerPhase"].text() == "FREE_TRIAL",
          proration.present(), proration["originalOfferPhaseType"].text()};
}

bool PaysForPartOfAPeriod(const Phase& phase, absl::string_view mode) {
  if (mode == "CHARGE_PRORATED_PRICE") return true;
  // A full-price change is a proration period too: a whole period, plus what was left of the old plan.
  return phase.proration && mode != "CHARGE_FULL_PRICE" && phase.original != "INTRODUCTORY";
}

// What was paid, as a part of the plan's price. Zero if Google does not give that price.
int32_t PaidPart(const Json& order, const Json& line, const Json& item) {
  int64_t paid = MoneyMicros(line["total"]).value_or(0);
  // The plan's price has tax in it only where prices are listed that way.
  if (!order["orderDetails"]["taxInclusive"].is_true()) paid -= MoneyMicros(line["tax"]).value_or(0);
  const int64_t listed = MoneyMicros(line["listingPrice"]).value_or(0);
  return MilliPercent(
      paid, MoneyMicros(item["autoRenewingPlan"]["recurringPrice"]).value_or(listed > paid ? listed : 0));
}

}  // namespace

bool IsCarriedOver(const Purchase& purchase, const Json& item) {
  if (!purchase.state["linkedPurchaseToken"].present()) return false;
  const std::string order_id = item["latestSuccessfulOrderId"].string();
  const Json order = purchase.Order(order_id);
  const Json line = OrderLine(order, item["productId"].text());
  if (order.present() && (order["purchaseToken"].text() != purchase.token || !line.present())) return true;
  if (ReplacementMode(item, order_id) == "KEEP_EXISTING") return true;
  // A period that began under this token was paid for under it, whatever is to follow it.
  const std::optional<absl::Time> start = line["subscriptionDetails"]["servicePeriodStartTime"].time();
  const bool paid_here = MoneyMicros(line["total"]) > 0 && start >= purchase.StartTime();
  return !paid_here && IsOldPlanOfDeferral(purchase, item);
}

v1::StoreEvent PaymentTerms(const Purchase& purchase, const std::string& order_id,
                            const std::string& product_id, const Json& item) {
  const bool carried_over =
      item["latestSuccessfulOrderId"].text() == order_id && IsCarriedOver(purchase, item);
  const Json order = purchase.Order(order_id);
  const Json line = carried_over ? Json() : OrderLine(order, product_id);
  const Phase phase = PhaseOf(line, item, order_id);
  const absl::string_view mode = ReplacementMode(item, order_id);

  v1::StoreEvent terms = NewTerms(purchase, order_id, product_id);
  // Also for a lone item, because add-ons can come and go under one token.
  terms.set_item_id(product_id);
  const Json plan = line["subscriptionDetails"]["basePlanId"];
  terms.set_plan_id(IfUsable((plan.present() ? plan : item["offerDetails"]["basePlanId"]).text()));
  terms.set_replaces_purchase_id(purchase.ReplacedToken());
  // In every mode, Google turns the unused part of the old plan into time or a discount.
  terms.set_keep_replaced_credits(true);

  // Without the order, the mode tells whether a change of plan was charged for.
  const bool free = line.present() ? MoneyMicros(line["total"]) == 0 && !order["pointsDetails"].present()
                                   : mode == "WITH_TIME_PRORATION" || mode == "WITHOUT_PRORATION";
  terms.set_trial(phase.trial || (free && phase.original == "FREE_TRIAL"));
  terms.set_access_only(carried_over || free || phase.trial);
  if (carried_over || phase.trial) {
    terms.clear_price_micros();
    terms.clear_price_currency();
  }
  if (!terms.access_only() && PaysForPartOfAPeriod(phase, mode)) {
    const int32_t part = PaidPart(order, line, item);
    terms.set_access_only(part == 0);
    if (part > 0 && part < limits::kWholeMilliPercent) terms.set_paid_milli_percent(part);
  }
  // A change of plan that costs nothing runs on the earlier payer's money, so it cannot have a new payer.
  const bool on_old_money = purchase.state["linkedPurchaseToken"].present() && terms.access_only();
  terms.set_player_started(!IsRenewal(order_id) && !on_old_money && mode != "DEFERRED");
  return terms;
}

}  // namespace entitled::edge::play
