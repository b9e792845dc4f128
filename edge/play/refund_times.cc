#include "edge/play/refund_times.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "common/limits.h"
#include "common/proto_time.h"
#include "edge/play/orders.h"
#include "edge/play/products.h"
#include "edge/play/refunds.h"

namespace entitled::edge::play {
namespace {

// A receipt's events go in one call, which takes a hundred.
constexpr size_t kMostEarlierRefunds = 20;

// The number of a one-time product's units that cost this part of its line. Zero if no whole number does.
int64_t UnitsOfPart(const Purchase& purchase, const std::string& product_id, int32_t milli_percent) {
  for (const Json& item : purchase.state["productLineItem"].items()) {
    if (item["productId"].text() != product_id) continue;
    const int64_t quantity = std::min<int64_t>(QuantityOf(item), INT32_MAX);
    const int64_t units =
        (quantity * milli_percent + limits::kWholeMilliPercent / 2) / limits::kWholeMilliPercent;
    return std::abs(MilliPercent(units, quantity) - milli_percent) <= kRoundingMilliPercent ? units : 0;
  }
  return 0;
}

bool Covers(const v1::StoreEvent& refund, const std::string& product_id) {
  return refund.item_id().empty() || refund.item_id() == product_id;
}

// Whether all that `refund` states had gone back after this step.
bool Completes(const Purchase& purchase, const RefundStep& step, const v1::StoreEvent& refund) {
  return std::all_of(step.parts.begin(), step.parts.end(), [&](const auto& line) {
    const auto& [product_id, part] = line;
    if (!Covers(refund, product_id)) return true;
    if (refund.has_refunded_quantity())
      return UnitsOfPart(purchase, product_id, part) >= refund.refunded_quantity();
    return part >= (refund.has_refunded_milli_percent() ? refund.refunded_milli_percent()
                                                        : limits::kWholeMilliPercent);
  });
}

void SetRefundTime(const Purchase& purchase, absl::Time time, v1::StoreEvent& refund) {
  *refund.mutable_refund_time() = ToProto(std::clamp(time, absl::UnixEpoch(), purchase.fetch_time));
}

// Adds what `refund` was after an earlier step. It is dated so that `refund` outranks it.
void AddEarlierRefunds(const Purchase& purchase, const RefundStep& step, const v1::StoreEvent& refund,
                       Events& events) {
  for (const auto& [product_id, part] : step.parts) {
    if (!Covers(refund, product_id) || part == 0) continue;
    v1::StoreEvent& earlier = events.emplace_back(refund);
    if (step.parts.size() > 1) earlier.set_item_id(product_id);
    earlier.clear_refunded_quantity();
    earlier.clear_refunded_milli_percent();
    const int64_t units = UnitsOfPart(purchase, product_id, part);
    units > 0 ? earlier.set_refunded_quantity(units) : earlier.set_refunded_milli_percent(part);
    const absl::Time time = std::max(step.time, purchase.StartTime());
    *earlier.mutable_event_time() = ToProto(std::min(time, FromProto(refund.event_time())));
    SetRefundTime(purchase, step.time, earlier);
  }
}

// Sets the refund's time, and returns the earlier refunds that led up to it.
Events DateRefund(const Purchase& purchase, absl::Time time_if_not_shown, v1::StoreEvent& refund) {
  const bool is_subscription = purchase.kind == Kind::kSubscription;
  const Json order = purchase.Order(is_subscription ? refund.transaction_id() : refund.order_id());
  Events earlier;
  absl::Time time = time_if_not_shown;
  for (const RefundStep& step : RefundSteps(purchase, order)) {
    if (Completes(purchase, step, refund)) {
      time = step.time;
      break;
    }
    time = std::max(time, step.time);
    AddEarlierRefunds(purchase, step, refund, earlier);
  }
  SetRefundTime(purchase, time, refund);
  if (earlier.size() > kMostEarlierRefunds)
    earlier.erase(earlier.begin(), earlier.end() - kMostEarlierRefunds);
  return earlier;
}

}  // namespace

Events WithRefundTimes(const Purchase& purchase, Events events, std::optional<absl::Time> void_time) {
  Events dated;
  for (v1::StoreEvent& event : events) {
    if (event.type() == v1::StoreEvent::REFUND) {
      for (v1::StoreEvent& earlier : DateRefund(purchase, void_time.value_or(purchase.fetch_time), event))
        dated.push_back(std::move(earlier));
    }
    dated.push_back(std::move(event));
  }
  return dated;
}

}  // namespace entitled::edge::play
