#include "server/rules/purchases/cutover.h"

#include "server/rules/purchases/event_input.h"
#include "server/rules/purchases/facts.h"
#include "server/rules/purchases/grant.h"

namespace entitled::rules {

std::vector<const Event*> AllEventsOf(Books& books, const Purchase& purchase) {
  std::vector<const Event*> events;
  for (const EventKey key : purchase.first_events) {
    if (const Event* event = books.Find<Event>({key})) events.push_back(event);
  }
  for (const Event& later : books.QueryIfStored(query::kLaterEventsOfPurchase, purchase.key))
    events.push_back(&later);
  if (purchase.event_count <= std::ssize(events)) return events;
  for (const auto& [id, added] : books.Changed<Event>()) {
    if (added->purchase == purchase.key && added->ordinal > Purchase::kFirstEvents) events.push_back(added);
  }
  return events;
}

Fraction RefundedAtCutover(Books& books, const Purchase& purchase, const Transaction& transaction) {
  // A transaction's row keeps only the refund that counts now, so one that has had any needs all its events.
  if (!transaction.before_cutover() || !transaction.facts.settled_time) return {};
  std::vector<const Event*> earlier;
  for (const Event* event : AllEventsOf(books, purchase)) {
    if (!IsAboutRefund(*event) ||
        (event->refund_time ? event->refund_time : event->event_time) >= transaction.cutover_time)
      continue;
    const TransactionKey key = TransactionKeyOf(*event, purchase.purchase_id);
    if (key == transaction.key || key == transaction.key.payment()) earlier.push_back(event);
  }
  return RefundedCredits(WithRefunds(transaction.facts, earlier, {}));
}

}  // namespace entitled::rules
