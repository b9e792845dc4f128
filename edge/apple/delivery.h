#pragma once

#include "edge/base/events.h"
#include "edge/relay/service_link.h"

// Keeps what Apple tells of the past from granting again what an earlier system delivered.
namespace entitled::edge {

// ServiceLink::OwedSince for the purchase that the event is about, and the one that it replaces.
absl::StatusOr<absl::Time> AppleOwedSince(const ServiceLink& link, const v1::StoreEvent& event);

// Whether Apple sent a notification to this edge, or the edge found it in Apple's history.
enum class Arrival { kSent, kFound };

// Commits a notification's events, and returns what became of the notification. One that an earlier system
// should have had is left out, and counts as a DUPLICATE.
absl::StatusOr<v1::Outcome> DeliverAppleNotification(const ServiceLink& link, Events events, Arrival arrival);

}  // namespace entitled::edge
