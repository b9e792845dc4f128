#pragma once

#include <vector>

#include "server/rules/books.h"
#include "server/rules/purchases/grant.h"

// Keeps the rows from which access is worked out. They say what an account holds, and leave what that
// gives to the catalog of the day. An erased account holds nothing.
namespace entitled::rules {

void AddAccess(Books& books, const Account& account, const ProductAccess& access);
void RemoveAccess(Books& books, const Account& account, const ProductAccess& access);

// The rows that stand for a subscription's hold, and for a pass's.
Holding PeriodOf(AccountKey account, const ProductAccess& access);
Pass PassOf(AccountKey account, const ProductAccess& access);

// Those of an open account that have not run out.
std::vector<const Holding*> LiveHoldings(Books& books, AccountKey account);

// Moves everything that `from` holds to `to` or, if that is null, drops it.
void MoveHoldings(Books& books, const Account& from, const Account* to);

}  // namespace entitled::rules
