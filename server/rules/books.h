#pragma once

#include <string>
#include <vector>

#include "server/rules/catalog/catalog.h"
#include "server/rules/records.h"

namespace entitled::rules {

// All that a rule may see and change: rows in memory, the catalog and a fixed time.
//
// A rule reads as if every row were at hand. One that isn't loaded looks absent, and the run is thrown away
// and repeated once it is loaded. So a rule must end without crashing whichever rows look absent, and may
// stop early when Missed(). An error undoes nothing: check first, then change.
class Books {
 public:
  Books(storage::WorkingSet& rows, CatalogCache& catalogs, Instant now)
      : rows(rows), now(now), catalogs_(catalogs) {}

  // Starts the next operation.
  void Begin(const std::string& caller);

  // Whether this operation has asked for anything that is not loaded.
  bool Missed() const { return rows.misses > misses_before_ || !rows.head_loaded; }

  // The rows contradict each other. Either they were loaded while another batch committed, and trying again
  // will do, or they are corrupt. Nothing is saved.
  void Contradiction() { contradicted_ = true; }
  bool TakeContradiction() { return std::exchange(contradicted_, false); }

  // The current catalog. Until the head is loaded, the newest that this thread has seen.
  const Catalog& catalog();
  const Catalog& CatalogAt(int64_t version);

  // Each gives the row to change, new if need be, and makes the batch depend on its version.
  Account& OpenAccount(AccountKey key, absl::string_view account_id = "");
  Purchase& OpenPurchase(PurchaseKey key, v1::Store store = {}, absl::string_view purchase_id = "");
  Task& OpenTask(const Task& task) { return Open(rows.tasks, &task, task.key); }

  // The account that this one was merged into, or itself.
  AccountKey ResolveAccount(AccountKey key);

  // A row of an open account or purchase. One that is new has no rows to load.
  template <typename Row>
  const Row* Child(storage::Shelf<Row>& shelf, const typename storage::Shelf<Row>::Id& id) {
    return MayBeStored(std::get<0>(id)) ? shelf.Find(id) : shelf.Peek(id);
  }

  // Asks about an open account or purchase. The answer is read after its version.
  template <typename Row, typename Key>
  const std::vector<Row>& AskAbout(Key parent, storage::Shelf<Row>& shelf, QueryName query,
                                   Arguments arguments = {}) {
    return MayBeStored(parent) ? shelf.Ask(query, {parent}, std::move(arguments)) : shelf.None();
  }

  // All the rows of an open account or purchase, which `query` loads.
  template <typename Row, typename Key>
  std::vector<const Row*> Children(Key parent, storage::Shelf<Row>& shelf, QueryName query,
                                   Arguments arguments = {}) {
    AskAbout(parent, shelf, query, std::move(arguments));
    return shelf.Under(parent);
  }

  // Asks for all the purchased transactions of a purchase that is loaded.
  void LoadTransactions(PurchaseKey purchase);

  // The transactions of an open purchase that belong to the same payment as `key`.
  std::vector<const Transaction*> ItemsOf(PurchaseKey purchase, TransactionKey key);
  std::vector<const RefundRequest*> RefundRequestsOf(PurchaseKey purchase, TransactionKey key);

  // An event that another row refers to.
  const Event* EventAt(EventKey key);

  void AddBackReference(AccountKey account, BackReference::Kind kind, Digest other);
  void AddToFeed(const Change& change) { rows.effects.feed.push_back(change); }

  // The common part of the next entry in one of an account's ledgers, whose entries `count` counts.
  storage::Movement NextMovement(AccountKey account, int64_t& count, const Transaction* transaction) const;

  storage::WorkingSet& rows;
  const Instant now;

  // Of the operation under way.
  storage::Cause cause;
  Event* new_event = nullptr;                  // Lists the entries that it causes.
  std::vector<AccountKey> accounts_with_room;  // Their balance fell while a grant was waiting.

 private:
  // A load reads accounts and purchases before their rows, so both can be asked for at once.
  bool MayBeStored(AccountKey key) const { return rows.accounts.MayBeStored({key}); }
  bool MayBeStored(PurchaseKey key) const { return rows.purchases.MayBeStored({key}); }

  template <typename Row, typename Key>
  Row& Open(storage::Shelf<Row>& shelf, const Row* found, Key key) {
    Row& row = found != nullptr ? shelf.Edit(*found) : shelf.Put({.key = key});
    const Row* stored = shelf.Stored({key});
    row.version = stored != nullptr ? stored->version + 1 : 1;
    return row;
  }

  bool HasExtraTransactions(PurchaseKey key) const;

  CatalogCache& catalogs_;
  int64_t misses_before_ = 0;
  bool contradicted_ = false;
};

}  // namespace entitled::rules
