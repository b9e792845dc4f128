#include "edge/apple/delivery.h"

#include <string>
#include <utility>
#include <vector>

#include "common/proto_time.h"
#include "common/status.h"

namespace entitled::edge {
namespace {

// The terms that go with a refund or a reversal. They are the edge's addition to the notification.
bool IsAddedTerms(const v1::StoreEvent& event) { return event.from_receipt(); }

absl::StatusOr<bool> MayDeliver(const ServiceLink& link, const v1::StoreEvent& event, Arrival arrival) {
  if (event.type() != v1::StoreEvent::PURCHASE) return true;
  if (arrival == Arrival::kSent && !IsAddedTerms(event)) return true;
  ASSIGN_OR_RETURN(const absl::Time owed_since, AppleOwedSince(link, event));
  if (!StartsBefore(owed_since, event)) return true;
  if (IsAddedTerms(event)) return false;
  // What Apple signed in this ledger's time was meant for this ledger, and counts as if it had arrived.
  ASSIGN_OR_RETURN(const absl::Time ledger_start, link.OwedSince());
  return FromProto(event.event_time()) >= ledger_start;
}

}  // namespace

absl::StatusOr<absl::Time> AppleOwedSince(const ServiceLink& link, const v1::StoreEvent& event) {
  return link.OwedSince(v1::APP_STORE, event.environment(),
                        {event.purchase_id(), event.replaces_purchase_id()});
}

absl::StatusOr<v1::Outcome> DeliverAppleNotification(const ServiceLink& link, Events events,
                                                     Arrival arrival) {
  v1::Outcome outcome = v1::DUPLICATE;
  for (v1::StoreEvent& event : events) {
    ASSIGN_OR_RETURN(const bool wanted, MayDeliver(link, event, arrival));
    if (!wanted) continue;
    const bool added = IsAddedTerms(event);
    ASSIGN_OR_RETURN(const v1::Outcome next, link.Deliver({std::move(event)}));
    if (!added) outcome = next;
  }
  return outcome;
}

}  // namespace entitled::edge
