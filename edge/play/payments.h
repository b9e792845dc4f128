#pragma once

#include <string>

#include "edge/play/purchase.h"

// What one line of a subscription's order paid for: a whole period, part of one, or nothing. Pure.
namespace entitled::edge::play {

// Whether the item's latest order paid for it under the token that this one replaces. That is so for an item
// that is kept when an add-on is bought, and for the old plan of a deferred replacement.
bool IsCarriedOver(const Purchase& purchase, const Json& item);

// The PURCHASE of a product in one of a subscription's orders, without its period or its status. `item` is
// the subscription's line item for the product, and is absent if Google no longer lists one.
v1::StoreEvent PaymentTerms(const Purchase& purchase, const std::string& order_id,
                            const std::string& product_id, const Json& item);

}  // namespace entitled::edge::play
