#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "server/audit/report.h"

// An audit has two steps. The first reads without locks, and may see a write half done: it only finds
// suspects. The second checks those again on the write path, where their versions vouch for what it saw.
namespace entitled::audit {

struct Suspects {
  std::vector<AccountKey> accounts;
  std::vector<PurchaseKey> purchases;

  bool empty() const { return accounts.empty() && purchases.empty(); }
};

// Checks one account and the purchases that it owns.
absl::StatusOr<Suspects> InspectAccount(Books& books, const v1::AuditAccountRequest& request);

// How far a walk over all the purchases, and then all the accounts, has come.
struct Walk {
  v1::Environment environment{};
  bool on_accounts = false;
  Digest after;
  bool done = false;
  int64_t accounts = 0;
  int64_t purchases = 0;
  Suspects suspects;  // Of the last step.

  // Keys are hashes, so the last one tells how much is left.
  int32_t percent() const;
};

// Takes one bounded step.
Walk InspectNext(Books& books, Walk walk);

Differences Confirm(Books& books, const Suspects& suspects);

}  // namespace entitled::audit
