#pragma once

#include <vector>

#include "server/audit/report.h"

namespace entitled::audit {

// Works an account's balances, lots, entries, holdings and earnings out again from its transactions and
// requests. Returns the purchases that it owns a part of, whose own audit checks those transactions.
std::vector<PurchaseKey> AuditAccount(Books& books, AccountKey key, Differences& differences);

}  // namespace entitled::audit
