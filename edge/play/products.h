#pragma once

#include <cstdint>
#include <optional>

#include "edge/play/purchase.h"
#include "edge/play/refunds.h"

// From a one-time purchase to events. Pure.
namespace entitled::edge::play {

// Tax is rounded, so the money for some units can differ from their share by this much.
inline constexpr int32_t kRoundingMilliPercent = 1000;

// A PURCHASE for each item, each after its REFUND if it has one. Nothing for what was never paid for.
Events MapProduct(const Purchase& purchase, RefundSource source);

// The terms and owner that go after the refund of a whole purchase, which the service may never have seen.
// They are marked from_receipt and dated at the purchase, so whatever else the service has heard outranks
// them.
Events TermsOfRefunded(const Purchase& purchase);

int64_t QuantityOf(const Json& item);

bool IsRental(const Json& item);

// Absent if the item's product and purchase option were not to be had from Google.
std::optional<absl::Time> RentalEnd(const Purchase& purchase, const Json& item);

}  // namespace entitled::edge::play
