#pragma once

#include <optional>

#include "edge/play/purchase.h"
#include "edge/play/refunds.h"

// From a one-time purchase to events. Pure.
namespace entitled::edge::play {

// A PURCHASE for each item, each after its REFUND if it has one. Nothing for what was never paid for.
Events MapProduct(const Purchase& purchase, RefundSource source);

bool IsRental(const Json& item);

// Absent if the item's product and purchase option were not to be had from Google.
std::optional<absl::Time> RentalEnd(const Purchase& purchase, const Json& item);

}  // namespace entitled::edge::play
