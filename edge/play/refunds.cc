#include "edge/play/refunds.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "common/limits.h"
#include "common/proto_time.h"
#include "edge/play/orders.h"

namespace entitled::edge::play {
namespace {

struct LineBalance {
  Json line;
  int64_t total_micros = 0;
  int64_t unrefunded_micros = 0;
};

// Shares the amount among the lines that `chosen` picks. Does nothing, and says so, if they have too little
// left.
template <typename Chosen>
bool TakeFrom(std::vector<LineBalance>& lines, int64_t micros, const Chosen& chosen) {
  double left = 0;
  for (const LineBalance& line : lines)
    left += chosen(line) ? static_cast<double>(line.unrefunded_micros) : 0;
  if (left == 0 || left < static_cast<double>(micros)) return false;
  for (LineBalance& line : lines) {
    const double share = static_cast<double>(line.unrefunded_micros) / left;
    if (chosen(line)) line.unrefunded_micros -= std::llround(share * static_cast<double>(micros));
  }
  return true;
}

bool IsPending(const Json& refund) { return refund["state"].text() == "PENDING"; }

absl::Time TimeOf(const Purchase& purchase, const Json& refund) {
  return refund["createTime"].time().value_or(purchase.fetch_time);
}

// Oldest first.
std::vector<Json> PartialRefunds(const Purchase& purchase, const Json& order) {
  std::vector<Json> refunds = order["orderHistory"]["partialRefundEvents"].items();
  std::stable_sort(refunds.begin(), refunds.end(),
                   [&](const Json& a, const Json& b) { return TimeOf(purchase, a) < TimeOf(purchase, b); });
  return refunds;
}

void ApplyPartialRefund(const Purchase& purchase, const Json& refund, std::vector<LineBalance>& lines) {
  const int64_t micros = MoneyMicros(refund["refundDetails"]["total"]).value_or(0);
  const absl::Time time = TimeOf(purchase, refund);
  const auto revoked = [&](const LineBalance& line) { return WasRevokedBy(time, purchase, line.line); };
  const auto same_price = [&](const LineBalance& line) { return line.unrefunded_micros == micros; };
  if (TakeFrom(lines, micros, revoked)) return;
  if (std::count_if(lines.begin(), lines.end(), same_price) == 1 && TakeFrom(lines, micros, same_price))
    return;
  if (TakeFrom(lines, micros, [](const LineBalance&) { return true; })) return;
  for (LineBalance& line : lines) line.unrefunded_micros = 0;
}

std::vector<LineBalance> UnrefundedLines(const Json& order) {
  std::vector<LineBalance> lines;
  for (const Json& line : order["lineItems"].items()) {
    const int64_t total = MoneyMicros(line["total"]).value_or(0);
    lines.push_back({line, total, total});
  }
  return lines;
}

std::map<std::string, int32_t> PartsOf(const std::vector<LineBalance>& lines, bool whole) {
  std::map<std::string, int32_t> parts;
  for (const LineBalance& line : lines) {
    parts[line.line["productId"].string()] =
        whole ? limits::kWholeMilliPercent
              : MilliPercent(line.total_micros - line.unrefunded_micros, line.total_micros);
  }
  return parts;
}

}  // namespace

std::map<std::string, int32_t> RefundedParts(const Purchase& purchase, const Json& order,
                                             RefundSource source) {
  std::vector<LineBalance> lines = UnrefundedLines(order);
  const bool whole = order["state"].text() == "REFUNDED";
  bool any = whole;
  for (const Json& refund : PartialRefunds(purchase, order)) {
    // A void can come before its refund is processed.
    if (IsPending(refund) && source == RefundSource::kShown) continue;
    ApplyPartialRefund(purchase, refund, lines);
    any = true;
  }
  return any ? PartsOf(lines, whole) : std::map<std::string, int32_t>();
}

std::vector<RefundStep> RefundSteps(const Purchase& purchase, const Json& order) {
  std::vector<LineBalance> lines = UnrefundedLines(order);
  std::vector<RefundStep> steps;
  for (const Json& refund : PartialRefunds(purchase, order)) {
    if (IsPending(refund)) continue;
    ApplyPartialRefund(purchase, refund, lines);
    steps.push_back({TimeOf(purchase, refund), PartsOf(lines, /*whole=*/false)});
  }
  std::optional<absl::Time> whole = order["orderHistory"]["refundEvent"]["eventTime"].time();
  if (!whole) whole = order["lastEventTime"].time();
  if (whole && order["state"].text() == "REFUNDED") steps.push_back({*whole, PartsOf(lines, /*whole=*/true)});
  return steps;
}

bool WasRevokedBy(absl::Time time, const Purchase& purchase, const Json& line) {
  // A revocation and its refund are not stamped at the same instant.
  constexpr absl::Duration kSlack = absl::Minutes(10);
  const std::optional<absl::Time> paid_until = line["subscriptionDetails"]["servicePeriodEndTime"].time();
  if (!paid_until || time >= *paid_until || !purchase.state.present()) return false;
  const std::vector<Json> items = purchase.state["lineItems"].items();
  return std::none_of(items.begin(), items.end(), [&](const Json& item) {
    return item["productId"].text() == line["productId"].text() &&
           item["expiryTime"].time() >= std::min(*paid_until, time + kSlack);
  });
}

v1::StoreEvent NewRefund(const Purchase& purchase, const std::string& order_id, RefundSource source) {
  v1::StoreEvent refund = NewEvent(purchase, v1::StoreEvent::REFUND, order_id);
  if (source == RefundSource::kVoid) return refund;
  const Json history = purchase.Order(order_id)["orderHistory"];
  absl::Time time = purchase.StartTime();
  time = std::max(time, history["refundEvent"]["eventTime"].time().value_or(time));
  for (const Json& partial : history["partialRefundEvents"].items()) {
    time = std::max(time, partial["createTime"].time().value_or(time));
  }
  *refund.mutable_event_time() = ToProto(std::min(time, purchase.fetch_time));
  return refund;
}

void SetRefundedPart(int32_t milli_percent, v1::StoreEvent& refund) {
  if (milli_percent < limits::kWholeMilliPercent) refund.set_refunded_milli_percent(milli_percent);
}

}  // namespace entitled::edge::play
