#include "edge/play/orders.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/limits.h"
#include "edge/base/events.h"

namespace entitled::edge::play {

std::optional<int64_t> MoneyMicros(const Json& money) {
  // Google leaves out the fields that are zero.
  const std::optional<int64_t> units = Scaled(money["units"].integer().value_or(0), 1'000'000);
  if (!money.present() || !units) return std::nullopt;
  return *units + std::clamp<int64_t>(money["nanos"].integer().value_or(0), 0, 999'999'999) / 1000;
}

int32_t MilliPercent(int64_t part, int64_t whole) {
  if (whole <= 0) return 0;
  const double share = std::clamp(static_cast<double>(part) / static_cast<double>(whole), 0.0, 1.0);
  return static_cast<int32_t>(std::lround(share * limits::kWholeMilliPercent));
}

Json OrderLine(const Json& order, absl::string_view product_id) {
  for (const Json& line : order["lineItems"].items()) {
    if (line["productId"].text() == product_id) return line;
  }
  return {};
}

bool WasCharged(const Json& order) {
  const absl::string_view state = order["state"].text();
  return state == "PROCESSED" || state == "PENDING_REFUND" || state == "PARTIALLY_REFUNDED" ||
         state == "REFUNDED";
}

bool IsRenewal(absl::string_view order_id) { return absl::StrContains(order_id, ".."); }

std::vector<std::string> EarlierOrderIds(absl::string_view order_id) {
  // Nineteen years of weekly renewals.
  constexpr int kMostOrders = 1000;
  const size_t dots = order_id.find("..");
  int number = 0;
  if (!IsRenewal(order_id) || !absl::SimpleAtoi(order_id.substr(dots + 2), &number) || number < 0) return {};
  const absl::string_view first = order_id.substr(0, dots);
  std::vector<std::string> ids;
  if (number < kMostOrders) ids.emplace_back(first);
  for (int i = std::max(0, number - kMostOrders); i < number; ++i)
    ids.push_back(absl::StrCat(first, "..", i));
  return ids;
}

}  // namespace entitled::edge::play
