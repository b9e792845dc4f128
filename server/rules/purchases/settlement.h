#pragma once

#include "server/rules/books.h"
#include "server/rules/purchases/timeline.h"

// Carries a change through a purchase's transactions, and on through the purchases that it is linked with.
namespace entitled::rules {

// Adds a new event to the facts of its transaction. It loads only the transactions that it can affect.
void AddFact(Books& books, Purchase& purchase, const Event& event);

// Goes over a whole purchase again, after its owner or the catalog has changed.
void Resettle(Books& books, PurchaseKey key);

// Posts the grants that were waiting for the room that this operation has made. Every operation that can
// lower a balance ends with it.
void ReleaseWaitingGrants(Books& books);

// What bears on the whole of an open purchase from outside.
PurchaseContext ContextOf(Books& books, const Purchase& purchase);

}  // namespace entitled::rules
