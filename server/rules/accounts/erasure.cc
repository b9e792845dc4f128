#include "server/rules/accounts/erasure.h"

#include "server/rules/access/holdings.h"
#include "server/rules/input.h"
#include "server/rules/purchases/posting.h"
#include "server/rules/purchases/refund_requests.h"
#include "server/rules/purchases/settlement.h"

namespace entitled::rules {
namespace {

void EraseFromCatalogs(Books& books, const std::string& account_id) {
  if (account_id.empty()) return;
  v1::CreatorShare share;
  share.set_account_id(account_id);
  const std::string json = StoredJson(share);
  for (const auto& naming : books.Query(query::kCatalogsNaming, json.substr(0, json.size() - 1))) {
    const CatalogVersion* stored = books.Find<CatalogVersion>({naming.version});
    if (stored == nullptr) continue;
    v1::Catalog content = ParseStoredCatalog(stored->content);
    AliasErasedCreators(books, content);
    books.Edit(*stored).content = StoredJson(content);
  }
}

// Adds the guests that were merged into it to `pending`.
void EraseInOneEnvironment(Books& books, AccountKey key, std::vector<AccountKey>& pending) {
  Account& account = books.OpenAccount(key);
  if (std::exchange(account.erased, true)) return;
  account.erase_time = books.now;
  account.own_store_token = {};
  EraseFromCatalogs(books, std::exchange(account.account_id, ""));
  books.effects().erased_accounts.insert(key);
  if (std::exchange(account.consented, false)) ReviewRefundRequestsOf(books, key);
  MoveHoldings(books, account, nullptr);
  for (const Transaction& owned : books.QueryIfStored(query::kTransactionsOfOwner, key)) {
    ErasePayloads(books, books.OpenPurchase(owned.purchase));
    // A renewal that is known before it starts now waits for a new owner.
    if (owned.facts.terms.start_time > books.now) Resettle(books, owned.purchase);
  }
  for (const BackReference& reference : books.QueryIfStored(query::kBackReferences, key)) {
    if (reference.kind == BackReference::Kind::kPurchase)
      ErasePayloads(books, books.OpenPurchase(As<PurchaseKey>(reference.other)));
    if (reference.kind == BackReference::Kind::kNotice)
      books.effects().erased_events.insert({reference.other});
    if (reference.kind == BackReference::Kind::kGuest) pending.push_back(As<AccountKey>(reference.other));
  }
}

}  // namespace

absl::StatusOr<v1::EraseAccountResponse> EraseAccount(Books& books, const v1::EraseAccountRequest& request) {
  ASSIGN_OR_RETURN(const AccountKey first, ReadAccountKey(v1::PRODUCTION, request.account_id()));
  for (std::vector<AccountKey> pending = {first}; !pending.empty();) {
    const AccountKey key = pending.back();
    pending.pop_back();
    for (const v1::Environment environment : {v1::PRODUCTION, v1::SANDBOX}) {
      EraseInOneEnvironment(books, key.In(environment), pending);
    }
  }
  // A creator who has sold nothing has no row that holds the id.
  EraseFromCatalogs(books, request.account_id());
  return v1::EraseAccountResponse();
}

void AliasErasedCreators(Books& books, v1::Catalog& catalog) {
  for (v1::Product& product : *catalog.mutable_products()) {
    for (v1::CreatorShare& share : *product.mutable_creator_shares()) {
      const Account* creator = books.Find<Account>({CreatorKey(v1::PRODUCTION, share.account_id())});
      if (creator != nullptr && creator->erased) share.set_account_id(ErasedCreatorAlias(creator->key));
    }
  }
}

}  // namespace entitled::rules
