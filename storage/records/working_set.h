#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "storage/records/shelf.h"

namespace entitled::storage {

// What a batch will write besides its changed rows.
struct Effects {
  std::vector<Change> feed;
  std::set<std::pair<bool, std::string>> names_in_use;  // As the id of NameInUse.
  int64_t new_catalog_version = 0;
  // Erasure clears text in rows that it has no need to load.
  std::set<EventKey> erased_events;
  std::set<PurchaseKey> erased_purchases;
  std::set<AccountKey> erased_accounts;
};

// The part of the database that one batch works on, in memory. The rules run against it again and again,
// with what they missed loaded in between, and the first run that misses nothing is the one that is saved.
struct WorkingSet {
  WorkingSet() = default;
  WorkingSet(const WorkingSet&) = delete;
  WorkingSet& operator=(const WorkingSet&) = delete;

  // In the order in which rows are written, and so locked. Those with a version come first.
  void ForEachWrittenShelf(auto visit) {
    Visit(visit, purchases, accounts, tasks, events, transactions, refund_requests, requests, entries, lots,
          shortfalls, holdings, passes, earnings, earning_entries, ties, catalogs);
  }

  void ForEachReadShelf(auto visit) {
    Visit(visit, balances, known_events, payloads, names_in_use, feed, feed_stamps, totals);
  }

  void ForEachShelf(auto visit) {
    ForEachWrittenShelf(visit);
    ForEachReadShelf(visit);
  }

  // Makes ready for another run.
  void DiscardChanges() {
    ForEachShelf([](auto& shelf) { shelf.DiscardChanges(); });
    effects = {};
    misses = 0;
  }

  int64_t misses = 0;
  bool head_loaded = false;
  // Most of the last batch's events were known, so what a new event needs is not worth loading on the chance.
  bool expects_duplicates = false;
  Head head;
  Effects effects;

  Shelf<Purchase> purchases{&misses};
  Shelf<Account> accounts{&misses};
  Shelf<Task> tasks{&misses};
  Shelf<Event> events{&misses};
  Shelf<Transaction> transactions{&misses};
  Shelf<RefundRequest> refund_requests{&misses};
  Shelf<Request> requests{&misses};
  Shelf<Entry> entries{&misses};
  Shelf<Lot> lots{&misses};
  Shelf<Shortfall> shortfalls{&misses};
  Shelf<Holding> holdings{&misses};
  Shelf<Pass> passes{&misses};
  Shelf<Earning> earnings{&misses};
  Shelf<EarningEntry> earning_entries{&misses};
  Shelf<BackReference> ties{&misses};
  Shelf<CatalogVersion> catalogs{&misses};
  // Only read.
  Shelf<AccountBalances> balances{&misses};
  Shelf<KnownEvent> known_events{&misses};
  Shelf<Payload> payloads{&misses};
  Shelf<NameInUse> names_in_use{&misses};
  Shelf<FeedRun> feed{&misses};
  Shelf<FeedStamp> feed_stamps{&misses};
  Shelf<Total> totals{&misses};

 private:
  static void Visit(auto& visit, auto&... shelves) { (visit(shelves), ...); }
};

}  // namespace entitled::storage
