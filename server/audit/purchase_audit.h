#pragma once

#include "server/audit/report.h"

namespace entitled::audit {

// Works a purchase's transactions, refund requests and creators' shares out again from all of its events.
void AuditPurchase(Books& books, PurchaseKey key, Differences& differences);

}  // namespace entitled::audit
