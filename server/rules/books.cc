#include "server/rules/books.h"

namespace entitled::rules {
namespace {

template <typename Row>
std::vector<const Row*> KnownOfPayment(const storage::Shelf<Row>& shelf, PurchaseKey purchase,
                                       TransactionKey key) {
  typename storage::Shelf<Row>::Id first;
  std::get<0>(first) = purchase;
  std::get<1>(first) = key.payment();
  std::vector<const Row*> found;
  shelf.ForEach(first, [&](const Row& row) {
    if (row.purchase != purchase || std::get<1>(row.id()).payment() != key.payment()) return false;
    found.push_back(&row);
    return true;
  });
  return found;
}

}  // namespace

void Books::Begin(const std::string& caller) {
  misses_before_ = rows.misses;
  cause = {.caller = caller};
  new_event = nullptr;
  accounts_with_room.clear();
}

const Catalog& Books::catalog() {
  if (!rows.head_loaded && !catalogs_.empty()) return catalogs_.rbegin()->second;
  return CatalogAt(rows.head.catalog_version);
}

const Catalog& Books::CatalogAt(int64_t version) {
  if (const auto found = catalogs_.find(version); found != catalogs_.end()) return found->second;
  const storage::CatalogVersion* stored = version == 0 ? nullptr : rows.catalogs.Find({version});
  if (stored == nullptr) return catalogs_[0];
  return catalogs_.try_emplace(version, version, ParseStoredCatalog(stored->content)).first->second;
}

Account& Books::OpenAccount(AccountKey key, absl::string_view account_id) {
  Account& account = Open(rows.accounts, rows.accounts.Find({key}), key);
  if (account.account_id.empty() && !account.erased) account.account_id = std::string(account_id);
  return account;
}

Purchase& Books::OpenPurchase(PurchaseKey key, v1::Store store, absl::string_view purchase_id) {
  Purchase& purchase = Open(rows.purchases, rows.purchases.Find({key}), key);
  if (purchase.purchase_id.empty()) {
    if (purchase_id.empty()) Contradiction();
    purchase.store = store;
    purchase.purchase_id = std::string(purchase_id);
  }
  return purchase;
}

AccountKey Books::ResolveAccount(AccountKey key) {
  // Merges never form a loop, unless a row is corrupt.
  for (size_t steps = 0; key && steps <= rows.accounts.size(); ++steps) {
    const Account* account = rows.accounts.Find({key});
    if (account == nullptr || !account->merged_into) break;
    key = account->merged_into;
  }
  return key;
}

bool Books::HasExtraTransactions(PurchaseKey key) const {
  const Purchase* stored = rows.purchases.Stored({key});
  return stored != nullptr && stored->has_extra_transactions;
}

void Books::LoadTransactions(PurchaseKey purchase) {
  if (HasExtraTransactions(purchase)) rows.transactions.Ask(QueryName::kTransactionsOfPurchase, {purchase});
}

std::vector<const Transaction*> Books::ItemsOf(PurchaseKey purchase, TransactionKey key) {
  if (HasExtraTransactions(purchase))
    rows.transactions.Ask(QueryName::kItemsOfPayment, {key.payment(), purchase});
  return KnownOfPayment(rows.transactions, purchase, key);
}

std::vector<const RefundRequest*> Books::RefundRequestsOf(PurchaseKey purchase, TransactionKey key) {
  if (MayBeStored(purchase))
    rows.refund_requests.Ask(QueryName::kRefundRequestsOfPayment, {key.payment(), purchase});
  return KnownOfPayment(rows.refund_requests, purchase, key);
}

const Event* Books::EventAt(EventKey key) {
  const Event* event = rows.events.Find({key});
  if (event == nullptr) Contradiction();
  return event;
}

void Books::AddBackReference(AccountKey account, BackReference::Kind kind, Digest other) {
  OpenAccount(account);
  if (Child(rows.ties, {account, kind, other}) == nullptr) rows.ties.Put({account, kind, other});
}

storage::Movement Books::NextMovement(AccountKey account, int64_t& count,
                                      const Transaction* transaction) const {
  storage::Movement movement{.account = account, .number = ++count, .create_time = now, .cause = cause};
  if (transaction != nullptr) {
    movement.purchase = transaction->purchase;
    movement.transaction = transaction->key;
  }
  return movement;
}

}  // namespace entitled::rules
