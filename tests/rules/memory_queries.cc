// What the SQL in storage/tables/query_text.cc does, on tables in memory. A new query that a rule, the audit
// or one of the simulation's reads uses needs a line here.
#include <algorithm>

#include "tests/rules/memory_tables.h"

namespace entitled::simulation {
namespace {

using Db = const MemoryTables&;
using query::Limit;
using Text = const std::string&;

template <typename T>
T FromArgument(const storage::Argument& argument) {
  if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(std::get<int64_t>(argument));
  } else if constexpr (std::derived_from<T, Digest>) {
    return As<T>(std::get<Digest>(argument));
  } else {
    return std::get<T>(argument);
  }
}

template <typename... T>
std::tuple<T...> FromArguments(const storage::Arguments& arguments) {
  return [&]<size_t... i>(std::index_sequence<i...>) {
    return std::tuple<T...>{FromArgument<T>(arguments[i])...};
  }
  (std::index_sequence_for<T...>());
}

// In order of id.
template <typename Row>
std::vector<Row> Where(Db db, auto condition) {
  std::vector<Row> rows;
  for (const auto& [id, row] : db.Of<Row>()) {
    if (condition(row)) rows.push_back(row);
  }
  return rows;
}

std::vector<Transaction> TransactionsWhere(Db db, auto condition) {
  std::vector<Transaction> rows;
  for (const Transaction* row : db.AllTransactions()) {
    if (condition(*row)) rows.push_back(*row);
  }
  return rows;
}

template <typename Row>
std::vector<Row> First(Limit limit, std::vector<Row> rows) {
  rows.resize(std::min(rows.size(), static_cast<size_t>(limit)));
  return rows;
}

template <typename Row>
std::vector<Row> FirstBy(auto order, Limit limit, std::vector<Row> rows) {
  std::stable_sort(rows.begin(), rows.end(), [&](const Row& a, const Row& b) { return order(a) < order(b); });
  return First(limit, std::move(rows));
}

class Sums {
 public:
  Total& Add(AccountKey account, Text currency, int64_t kind, int64_t amount) {
    Total& total =
        totals_.try_emplace({account, currency, kind}, Total{account, currency, kind}).first->second;
    total.amount += amount;
    ++total.count;
    return total;
  }

  std::vector<Total> Rows() const {
    std::vector<Total> rows;
    for (const auto& [id, total] : totals_) rows.push_back(total);
    return rows;
  }

 private:
  TableOf<Total> totals_;
};

template <typename Row>
std::vector<Total> LedgerTotals(Db db, AccountKey account) {
  Sums sums;
  std::map<std::string, int64_t> running;
  for (const Row& entry : Where<Row>(db, [&](const Row& row) { return row.account == account; })) {
    Total& total = sums.Add(account, entry.currency, std::same_as<Row, Entry> ? 0 : entry.kind, entry.delta);
    if ((running[entry.currency] += entry.delta) != entry.balance_after) ++total.broken;
  }
  return sums.Rows();
}

class Answers {
 public:
  Answers() {
    AddAccountQueries();
    AddPurchaseQueries();
    AddSums();
    AddSearches();
  }

  std::map<const storage::Query*, std::any> all;

 private:
  // `answer` takes the tables, the key if there is one, and the arguments.
  template <typename Row, typename... Argument>
  void Add(const storage::Search<Row, Argument...>& query, auto answer) {
    all[&query] = QueryAnswer<Row>([answer](Db db, const auto& /*subject*/, const auto& arguments) {
      return std::apply([&](const auto&... values) { return answer(db, values...); },
                        FromArguments<Argument...>(arguments));
    });
  }

  template <typename Row, typename Key, typename... Argument>
  void Add(const storage::KeyQuery<Row, Key, Argument...>& query, auto answer) {
    all[&query] = QueryAnswer<Row>([answer](Db db, const auto& subject, const auto& arguments) {
      return std::apply([&](const auto&... values) { return answer(db, As<Key>(subject.key), values...); },
                        FromArguments<Argument...>(arguments));
    });
  }

  // The parent's children for which `condition(row, arguments...)` holds.
  template <typename Row, typename... Argument>
  void AddChildren(const storage::ChildQuery<Row, Argument...>& query, auto condition) {
    Add(query, [condition](Db db, auto parent, const auto&... values) {
      return Where<Row>(
          db, [&](const Row& row) { return std::get<0>(row.id()) == parent && condition(row, values...); });
    });
  }

  template <typename... Row>
  void AddAllChildren(const storage::ChildQuery<Row>&... query) {
    (AddChildren(query, [](const Row& /*row*/) { return true; }), ...);
  }

  template <typename Row>
  void AddOfPayment(const storage::PaymentQuery<Row>& query) {
    all[&query] = QueryAnswer<Row>([](Db db, const auto& subject, const auto& /*arguments*/) {
      return Where<Row>(db, [&](const Row& row) {
        return row.purchase == subject.purchase && std::get<1>(row.id()).payment() == subject.key;
      });
    });
  }

  void AddAccountQueries() {
    AddAllChildren(query::kLotsOfAccount, query::kShortfallsOfAccount, query::kHoldingsOfAccount,
                   query::kPassesOfAccount, query::kEarningsOfAccount, query::kBackReferences,
                   query::kLotSourcesOfAccount, query::kReservationsOfAccount, query::kOutflowsOfAccount);
    AddChildren(query::kBackReferencesOfKind,
                [](const BackReference& row, auto kind) { return row.kind == kind; });
    AddChildren(query::kRequestsOfKind, [](const Request& row, auto kind) { return row.kind == kind; });
    AddChildren(query::kOutflowsOfSource,
                [](const storage::Outflow& row, Digest source) { return row.source == source; });
    Add(query::kLotsInOrder, [](Db db, AccountKey key, Text currency, bool paid, Limit limit) {
      return First(limit, Where<Lot>(db, [&](const Lot& row) {
                     return row.account == key && row.currency == currency && row.name.paid == paid;
                   }));
    });
    Add(query::kExpiringLots, [](Db db, AccountKey key, Text currency, Limit limit) {
      return FirstBy([](const Lot& row) { return row.expire_time; }, limit,
                     Where<Lot>(db, [&](const Lot& row) {
                       return row.account == key && row.currency == currency && row.expire_time;
                     }));
    });
    Add(query::kOwedShortfalls, [](Db db, AccountKey key, Text currency, Limit limit) {
      return First(limit, Where<Shortfall>(db, [&](const Shortfall& row) {
                     return row.account == key && row.currency == currency && row.owed > 0;
                   }));
    });
    Add(query::kRecentHoldings, [](Db db, AccountKey key) {
      const Instant since{db.head.database_time.unix_micros - storage::kHourMicros};
      return Where<Holding>(db,
                            [&](const Holding& row) { return row.account == key && row.until_time > since; });
    });
    Add(query::kAnyRequest, [](Db db, AccountKey key) {
      return First(1, Where<Request>(db, [&](const Request& row) { return row.account == key; }));
    });
    Add(query::kTransactionsOfOwner, [](Db db, AccountKey key) {
      return TransactionsWhere(db, [&](const Transaction& row) { return row.owner == key; });
    });
    Add(query::kRefundRequestsOfAccount, [](Db db, AccountKey key) {
      return Where<RefundRequest>(db, [&](const RefundRequest& row) { return row.account == key; });
    });
  }

  void AddPurchaseQueries() {
    AddOfPayment(query::kItemsOfPayment);
    AddOfPayment(query::kRefundRequestsOfPayment);
    AddOfPayment(query::kRewardsOfPayment);
    AddAllChildren(query::kRefundRequestsOfPurchase);
    AddChildren(query::kTransactionsOfPurchase, [](const Transaction& row) { return row.purchased(); });
    AddChildren(query::kUnclosedRefundRequestsBetween, [](const RefundRequest& row, Digest payment,
                                                          Instant from, Instant to) {
      return row.transaction.payment() == As<TransactionKey>(payment).payment() &&
             row.state != v1::RefundRequest::CLOSED && row.event_time >= from && row.event_time < to;
    });
    Add(query::kLatestTransactions, [](Db db, PurchaseKey key, Limit limit) {
      return FirstBy([](const Transaction& row) { return -row.facts.terms.start_time.unix_micros; }, limit,
                     Where<Transaction>(
                         db, [&](const Transaction& row) { return row.purchase == key && row.purchased(); }));
    });
    Add(query::kLaterEventsOfPurchase, [](Db db, PurchaseKey key) {
      return Where<Event>(
          db, [&](const Event& row) { return row.purchase == key && row.ordinal > Purchase::kFirstEvents; });
    });
  }

  void AddSums() {
    Add(query::kEntryTotals, LedgerTotals<Entry>);
    Add(query::kEarningEntryTotals, LedgerTotals<EarningEntry>);
    Add(query::kRequestTotals, [](Db db, AccountKey key) {
      Sums sums;
      for (const Request& request :
           Where<Request>(db, [&](const Request& row) { return row.account == key; })) {
        for (const storage::Delta& delta : request.deltas)
          sums.Add(key, delta.currency,
                   request.kind == Request::Kind::kPayout ? Total::kPayouts : Total::kCurrency, delta.amount);
      }
      return sums.Rows();
    });
    Add(query::kEarningsOfTransaction, [](Db db, TransactionKey key) {
      Sums sums;
      for (const auto& [id, entry] : db.Of<EarningEntry>()) {
        if (entry.transaction == key) sums.Add(entry.account, entry.currency, entry.kind, entry.delta);
      }
      return sums.Rows();
    });
  }

  void AddSearches() {
    const auto parked = [](bool on_catalog_only) {
      return [=](Db db, v1::Environment environment, Digest purchase, Digest key, Limit limit) {
        return First(limit, TransactionsWhere(db, [&](const Transaction& row) {
                       const bool on_owner = row.waits_for == v1::Transaction::OWNER ||
                                             row.waits_for == v1::Transaction::NEW_OWNER;
                       return row.environment == environment &&
                              row.waits_for != v1::Transaction::WAIT_UNSPECIFIED &&
                              !(on_catalog_only && on_owner) &&
                              row.id() > std::tuple(As<PurchaseKey>(purchase), As<TransactionKey>(key));
                     }));
      };
    };
    Add(query::kParkedAfter, parked(false));
    Add(query::kWaitingOnCatalogAfter, parked(true));
    Add(query::kOwnedTransactionsAfter, [](Db db, AccountKey owner, Instant start, Digest key, Limit limit) {
      const auto order = [](const Transaction& row) {
        return std::pair<Instant, Digest>(row.facts.terms.start_time, row.key);
      };
      return FirstBy(order, limit, TransactionsWhere(db, [&](const Transaction& row) {
                       return row.owner == owner && row.purchased() && order(row) > std::pair(start, key);
                     }));
    });
    Add(query::kRefundRequestsAfter, [](Db db, v1::Environment environment, auto state, Instant before,
                                        Instant due, Digest event, Limit limit) {
      const auto order = [](const RefundRequest& row) {
        return std::pair<Instant, Digest>(row.respond_by_time, row.event);
      };
      return FirstBy(order, limit, Where<RefundRequest>(db, [&](const RefundRequest& row) {
                       return row.environment == environment && row.state == state &&
                              row.respond_by_time < before && order(row) > std::pair(due, event);
                     }));
    });
    Add(query::kTasksOnOffer, [](Db db, v1::Store store, Text name, Text app, v1::Environment environment,
                                 Instant now, Limit limit) {
      return TasksOnOffer(db, {store, name}, app, environment, now, limit);
    });
    Add(query::kTasksOnOfferToAnyApp,
        [](Db db, v1::Store store, Text name, v1::Environment environment, Instant now, Limit limit) {
          return TasksOnOffer(db, {store, name}, "", environment, now, limit);
        });
    Add(query::kFeedAfter, [](Db db, int64_t after, int64_t until) {
      return Where<FeedRun>(
          db, [&](const FeedRun& row) { return row.last_position > after && row.last_position <= until; });
    });
    Add(query::kFeedRunAt, [](Db db, int64_t position) {
      const FeedRun& run = db.Of<FeedRun>().lower_bound({position})->second;
      return std::vector<FeedStamp>{{run.last_position, run.create_time}};
    });
    Add(query::kNamesInUse,
        [](Db db) { return Where<NameInUse>(db, [](const NameInUse& /*row*/) { return true; }); });
    Add(query::kCatalogsContaining, [](Db db, Text text) {
      std::vector<CatalogDigest> rows;
      for (const auto& [id, row] : db.Of<CatalogVersion>()) {
        if (row.content.find(text) != std::string::npos) rows.push_back({row.version, row.digest});
      }
      return rows;
    });
  }

  static std::vector<Task> TasksOnOffer(Db db, const storage::StoreId& store, Text app,
                                        v1::Environment environment, Instant now, Limit limit) {
    return FirstBy([](const Task& row) { return row.offer_time; }, limit,
                   Where<Task>(db, [&](const Task& row) {
                     return row.store == store && row.app_id == app && row.environment == environment &&
                            row.offer_time && row.offer_time <= now;
                   }));
  }
};

}  // namespace

std::vector<const Transaction*> MemoryTables::AllTransactions() const {
  std::vector<const Transaction*> rows;
  for (const auto& [id, row] : Of<Transaction>()) rows.push_back(&row);
  for (const auto& [id, purchase] : Of<Purchase>()) {
    if (purchase.embedded_transaction.key) rows.push_back(&purchase.embedded_transaction);
  }
  std::sort(rows.begin(), rows.end(), [](const Transaction* a, const Transaction* b) {
    return a->purchase != b->purchase ? a->purchase < b->purchase : a->key < b->key;
  });
  return rows;
}

const std::any* FindAnswer(const storage::Query& query) {
  static const auto* const answers = new Answers;
  const auto found = answers->all.find(&query);
  return found != answers->all.end() ? &found->second : nullptr;
}

}  // namespace entitled::simulation
