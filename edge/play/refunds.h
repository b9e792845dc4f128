#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "edge/play/purchase.h"

// Works out what an order's refunds were for. Pure.
namespace entitled::edge::play {

// Whether Google has announced the refund with a void, or it only shows in what the API says.
enum class RefundSource { kShown, kVoid };

// For each of the order's products, the part that has gone back, where 100000 is all. Empty if the order
// shows no refund. Google does not say which line a partial refund was for, so it is taken to be for:
//   1. the subscription items that were revoked when it was made, or else
//   2. the one line that cost exactly that much, or else
//   3. every line, in proportion.
std::map<std::string, int32_t> RefundedParts(const Purchase& purchase, const Json& order,
                                             RefundSource source);

struct RefundStep {
  absl::Time time;
  // As RefundedParts gives them, counting this step and those before it.
  std::map<std::string, int32_t> parts;
};

// The refunds that the order shows as made, oldest first.
std::vector<RefundStep> RefundSteps(const Purchase& purchase, const Json& order);

// Whether `time` is in the period that a subscription's order line paid for, and Google had ended the item by
// then.
bool WasRevokedBy(absl::Time time, const Purchase& purchase, const Json& line);

// A REFUND of all of the order. A void is dated at the fetch. A shown refund is dated when Google made it,
// so an answer that lags behind a void cannot lessen the void.
v1::StoreEvent NewRefund(const Purchase& purchase, const std::string& order_id, RefundSource source);

// Makes it a refund of this part.
void SetRefundedPart(int32_t milli_percent, v1::StoreEvent& refund);

}  // namespace entitled::edge::play
