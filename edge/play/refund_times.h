#pragma once

#include <optional>

#include "edge/play/purchase.h"

// Says when each part of a refund was made, which tells the service whether that was before a cutover. Pure.
namespace entitled::edge::play {

// Sets each REFUND's refund_time from its order's history. A REFUND states the total so far, so one that was
// made in several steps gets an earlier REFUND in front of it for each. Where the order does not show the
// refund, its time is `void_time`, or else that of the fetch.
Events WithRefundTimes(const Purchase& purchase, Events events,
                       std::optional<absl::Time> void_time = std::nullopt);

}  // namespace entitled::edge::play
