#include "edge/play/products.h"

#include <algorithm>
#include <map>
#include <regex>
#include <string>
#include <vector>

#include "absl/time/civil_time.h"
#include "common/proto_time.h"
#include "edge/play/orders.h"

namespace entitled::edge::play {
namespace {

// How long a rental lasts until Google says.
constexpr absl::Duration kProvisionalRental = absl::Hours(48);

// Adds an ISO 8601 period, such as P30D or PT48H.
std::optional<absl::Time> AddPeriod(absl::Time start, const std::string& period) {
  static const auto* const kForm = new std::regex(
      R"(P(?:(\d{1,3})Y)?(?:(\d{1,4})M)?(?:(\d{1,4})W)?(?:(\d{1,5})D)?(?:T(?:(\d{1,6})H)?(?:(\d{1,8})M)?(?:(\d{1,9})S)?)?)");
  std::smatch match;
  if (!std::regex_match(period, match, *kForm)) return std::nullopt;
  const auto number = [&](int group) { return match[group].matched ? std::stoi(match[group]) : 0; };
  const absl::CivilSecond from = absl::ToCivilSecond(start, absl::UTCTimeZone());
  const absl::CivilSecond to(from.year() + number(1), from.month() + number(2),
                             from.day() + 7 * number(3) + number(4), from.hour() + number(5),
                             from.minute() + number(6), from.second() + number(7));
  return to > from ? std::optional(start + absl::Seconds(to - from)) : std::nullopt;
}

int64_t RefundedUnits(const Json& item, RefundSource source) {
  // Google leaves out a zero, but only a void makes it safe to read a missing number that way.
  const int64_t quantity = QuantityOf(item);
  const int64_t left = item["productOfferDetails"]["refundableQuantity"].integer().value_or(
      source == RefundSource::kVoid ? 0 : quantity);
  return quantity - std::clamp<int64_t>(left, 0, quantity);
}

std::optional<v1::StoreEvent> ItemRefund(const Purchase& purchase, const Json& item, RefundSource source) {
  const std::string order_id = purchase.state["orderId"].string();
  const Json order = purchase.Order(order_id);
  const int64_t units = RefundedUnits(item, source);
  int32_t money_part = RefundedParts(purchase, order, source)[item["productId"].string()];
  // The quantities say which line a partial refund was for, and the order does not.
  const std::vector<Json> items = purchase.state["productLineItem"].items();
  if (items.size() > 1 && order["state"].text() != "REFUNDED" &&
      std::any_of(items.begin(), items.end(),
                  [&](const Json& any) { return RefundedUnits(any, source) > 0; })) {
    money_part = 0;
  }
  if (units == 0 && money_part == 0) return std::nullopt;

  v1::StoreEvent refund = NewRefund(purchase, order_id, source);
  if (units > 0 && money_part <= MilliPercent(units, QuantityOf(item)) + kRoundingMilliPercent) {
    refund.set_refunded_quantity(units);
  } else {
    SetRefundedPart(money_part, refund);
  }
  // The purchase still stands, so nothing was revoked unless a void says so.
  refund.set_keep_access(source == RefundSource::kShown || units == 0);
  return refund;
}

// Absent if nothing shows that it was paid for.
std::optional<absl::Time> PaymentTime(const Purchase& purchase) {
  if (const auto time = purchase.state["purchaseCompletionTime"].time()) return time;
  const Json order = purchase.Order(purchase.state["orderId"].string());
  return WasCharged(order) ? order["orderHistory"]["processedEvent"]["eventTime"].time() : std::nullopt;
}

std::string ItemId(const Purchase& purchase, const Json& item) {
  return purchase.state["productLineItem"].items().size() > 1 ? item["productId"].string() : "";
}

v1::StoreEvent ItemTerms(const Purchase& purchase, const Json& item) {
  v1::StoreEvent terms = NewTerms(purchase, purchase.state["orderId"].string(), item["productId"].string());
  terms.set_quantity(QuantityOf(item));
  if (const auto start = PaymentTime(purchase)) *terms.mutable_start_time() = ToProto(*start);
  terms.set_item_id(ItemId(purchase, item));
  if (!IsRental(item)) return terms;
  const std::optional<absl::Time> end = RentalEnd(purchase, item);
  *terms.mutable_rental_end_time() = ToProto(end.value_or(purchase.StartTime() + kProvisionalRental));
  // Dated at the purchase, so that an event with the real period outranks it.
  if (!end) *terms.mutable_event_time() = ToProto(purchase.StartTime());
  return terms;
}

}  // namespace

int64_t QuantityOf(const Json& item) {
  return std::max<int64_t>(1, item["productOfferDetails"]["quantity"].integer().value_or(1));
}

bool IsRental(const Json& item) { return item["productOfferDetails"]["rentOfferDetails"].present(); }

std::optional<absl::Time> RentalEnd(const Purchase& purchase, const Json& item) {
  for (const Json& option : purchase.RentedProduct(item["productId"].string())["purchaseOptions"].items()) {
    if (option["purchaseOptionId"].text() != item["productOfferDetails"]["purchaseOptionId"].text()) continue;
    return AddPeriod(purchase.StartTime(), IfUsable(option["rentOption"]["rentalPeriod"].text()));
  }
  return std::nullopt;
}

Events TermsOfRefunded(const Purchase& purchase) {
  Events events;
  if (!PaymentTime(purchase)) return events;
  for (const Json& item : purchase.state["productLineItem"].items()) {
    v1::StoreEvent& terms = events.emplace_back(ItemTerms(purchase, item));
    terms.set_from_receipt(true);
    *terms.mutable_event_time() = ToProto(purchase.StartTime());
  }
  return events;
}

Events MapProduct(const Purchase& purchase, RefundSource source) {
  const std::string order_id = purchase.state["orderId"].string();
  const std::vector<Json> items = purchase.state["productLineItem"].items();
  const bool voided = source == RefundSource::kVoid;
  if (purchase.StateName() == "CANCELLED" && (voided || purchase.state["purchaseCompletionTime"].present())) {
    // A rental can end with no money going back.
    const bool rental_over = !voided && std::any_of(items.begin(), items.end(), IsRental) &&
                             purchase.Order(order_id)["state"].text() == "PROCESSED";
    if (rental_over) return {NewEvent(purchase, v1::StoreEvent::REVOKE, order_id)};
    Events events = TermsOfRefunded(purchase);
    events.insert(events.begin(), NewEvent(purchase, v1::StoreEvent::REFUND, order_id));
    return events;
  }

  Events events;
  if (!purchase.IsLive()) return events;
  for (const Json& item : items) {
    if (const auto refund = ItemRefund(purchase, item, source))
      events.emplace_back(*refund).set_item_id(ItemId(purchase, item));
    events.push_back(ItemTerms(purchase, item));
  }
  return events;
}

}  // namespace entitled::edge::play
