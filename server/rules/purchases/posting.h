#pragma once

#include "server/rules/books.h"

namespace entitled::rules {

// Stores a new state of a transaction, whose facts, owner and cut are set, and posts the difference between
// what it should now have posted and what it had: currency, access and creators' shares. This is the one
// mechanism behind purchases, refunds, reversals, late owners and late products.
void Post(Books& books, Purchase& purchase, Transaction transaction);

// Notes in the feed that a transaction has a new owner, and leaves a way back to it from the old one.
void RecordOwnerChange(Books& books, const Purchase& purchase, const Transaction& transaction,
                       AccountKey previous);

// Clears the raw payloads of all the purchase's events.
void ErasePayloads(Books& books, const Purchase& purchase);

}  // namespace entitled::rules
