#pragma once

#include <vector>

#include "server/rules/books.h"

// A transaction that started before the catalog's cutover_time was delivered by another system, which also
// took back what was refunded of it until then.
namespace entitled::rules {

// All of a loaded purchase's events, with those that this batch has added.
std::vector<const Event*> AllEventsOf(Books& books, const Purchase& purchase);

// How much of its currency refunds and chargebacks had taken by its cutover. Zero unless it started before
// that.
Fraction RefundedAtCutover(Books& books, const Purchase& purchase, const Transaction& transaction);

}  // namespace entitled::rules
