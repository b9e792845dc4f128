#pragma once

#include "server/audit/report.h"

// The audit of expiry, reservations, gifts, creator spends, rewards and promotions.
namespace entitled::audit {

// Checks an open account's rows of these kinds. Adds to `expected` what they do to its balances.
void AuditEconomy(Books& books, const Account& account, Sums& expected, Report& report);

// Checks that a transaction's rewards, and what its owner passed on, are taken back as far as its refund
// says.
void AuditFollowers(Books& books, const Purchase& purchase, const Transaction& transaction, Report& report);

}  // namespace entitled::audit
