#include "server/audit/audit.h"

#include "server/audit/account_audit.h"
#include "server/audit/purchase_audit.h"
#include "server/rules/input.h"

namespace entitled::audit {
namespace {

constexpr int64_t kPurchasesInStep = 500;
constexpr int64_t kAccountsInStep = 200;
// A step ends early once it has this many transactions in memory.
constexpr int64_t kTransactionsInStep = 5000;

void InspectPurchase(Books& books, PurchaseKey key, Suspects& suspects) {
  Differences differences;
  AuditPurchase(books, key, differences);
  if (!differences.empty()) suspects.purchases.push_back(key);
}

std::vector<PurchaseKey> InspectAccountAlone(Books& books, AccountKey key, Suspects& suspects) {
  Differences differences;
  std::vector<PurchaseKey> purchases = AuditAccount(books, key, differences);
  if (!differences.empty()) suspects.accounts.push_back(key);
  return purchases;
}

// Returns whether that was the end of the table.
template <typename Row, typename Inspect>
bool Step(Books& books, const storage::Search<Row, Digest, query::Limit>& page_query, int64_t limit,
          Walk& walk, Inspect inspect) {
  const std::vector<Row>& rows = books.Query(page_query, walk.after, limit);
  int64_t transactions = 0;
  for (const Row& row : rows) {
    if (transactions > kTransactionsInStep) return false;
    walk.after = row.key;
    if (row.key.environment() != walk.environment) continue;

    transactions += inspect(row);
  }
  return std::ssize(rows) < limit;
}

}  // namespace

absl::StatusOr<Suspects> InspectAccount(Books& books, const v1::AuditAccountRequest& request) {
  ASSIGN_OR_RETURN(const AccountKey key, rules::ReadAccountKey(request.environment(), request.account_id()));
  Suspects suspects;
  for (const PurchaseKey purchase : InspectAccountAlone(books, key, suspects))
    InspectPurchase(books, purchase, suspects);
  return suspects;
}

int32_t Walk::percent() const {
  if (done) return 100;
  return (on_accounts ? 50 : 0) + static_cast<int32_t>((after.high >> 32) * 50 >> 32);
}

Walk InspectNext(Books& books, Walk walk) {
  walk.suspects = {};
  if (walk.on_accounts) {
    walk.done = Step(books, query::kAccountsAfter, kAccountsInStep, walk, [&](const Account& account) {
      InspectAccountAlone(books, account.key, walk.suspects);
      ++walk.accounts;
      return account.lifetime_purchases;
    });
    return walk;
  }
  walk.on_accounts =
      Step(books, query::kPurchasesAfter, kPurchasesInStep, walk, [&](const Purchase& purchase) {
        InspectPurchase(books, purchase.key, walk.suspects);
        ++walk.purchases;
        return purchase.transaction_count;
      });
  if (walk.on_accounts) walk.after = {};
  return walk;
}

Differences Confirm(Books& books, const Suspects& suspects) {
  Differences differences;
  for (const AccountKey key : suspects.accounts) AuditAccount(books, key, differences);
  for (const PurchaseKey key : suspects.purchases) AuditPurchase(books, key, differences);
  // A gRPC client takes 4 MiB unless it is told otherwise.
  constexpr size_t kEnoughBytes = size_t{3} << 20;
  int shown = 0;
  for (size_t bytes = 0; shown < differences.size() && bytes <= kEnoughBytes; ++shown)
    bytes += differences[shown].ByteSizeLong();
  differences.DeleteSubrange(shown, differences.size() - shown);
  return differences;
}

}  // namespace entitled::audit
