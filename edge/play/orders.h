#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "edge/base/json.h"

// Reads Google's Order resource and its ids. Pure.
namespace entitled::edge::play {

std::optional<int64_t> MoneyMicros(const Json& money);

// `part` of `whole`, from 0 to 100000. Any part of nothing is 0.
int32_t MilliPercent(int64_t part, int64_t whole);

// Absent if the order has no line for the product.
Json OrderLine(const Json& order, absl::string_view product_id);

// The money was taken, though it may have gone back since. A declined renewal has an order too.
bool WasCharged(const Json& order);

// A subscription's orders are numbered GPA.1234, GPA.1234..0, GPA.1234..1 and so on.
bool IsRenewal(absl::string_view order_id);

// The ids that come before this one in that series, oldest first: at most the latest thousand.
std::vector<std::string> EarlierOrderIds(absl::string_view order_id);

}  // namespace entitled::edge::play
