#pragma once

#include "edge/base/events.h"
#include "edge/play/notification.h"
#include "edge/play/purchase.h"

// From Google's notifications and purchases to events, as docs/google.md tabulates it. Pure. The events have
// no ids, and the last has the raw payload.
namespace entitled::edge::play {

// What the purchase's state says, in at least one event.
Events MapPurchase(const Purchase& purchase);

// At least one event.
Events MapNotification(const Notification& notification, const Purchase& purchase);

// Whether the events of a live purchase rest on a guess, because Google gave no order or no rental period.
bool LacksDetails(const Purchase& purchase);

}  // namespace entitled::edge::play
