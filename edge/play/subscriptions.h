#pragma once

#include <string>

#include "edge/play/purchase.h"

// From a subscription and its orders to events. Pure.
namespace entitled::edge::play {

// The latest period of each item: a PURCHASE, after its REFUND if it has one. Nothing while payment is
// pending.
Events MapSubscription(const Purchase& purchase);

// What the orders tell besides: earlier payments, which the service may never have heard of, and their
// refunds. Oldest first. A refund may be of the replaced token.
Events MapEarlierOrders(const Purchase& purchase);

// Whether Google gives access to the product now, as it does after a refund without revocation.
bool StillRuns(const Purchase& purchase, absl::string_view product_id);

// The token under which an order was paid: the replaced one, for an item that was carried over.
std::string PayingToken(const Purchase& purchase, const Json& order);

}  // namespace entitled::edge::play
