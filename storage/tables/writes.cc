#include "storage/tables/writes.h"

#include <span>

#include "storage/postgres/schema.h"
#include "storage/tables/table_statements.h"

namespace entitled::storage {
namespace {

// Moves each changed transaction that belongs in its purchase's row there, which leaves the extra ones.
void FoldTransactions(WorkingSet& set) {
  RowCache<Purchase>& purchases = set.cache<Purchase>();
  for (const auto& [id, transaction] : set.cache<Transaction>().Changed()) {
    Purchase& purchase = purchases.Edit(*purchases.Current({transaction->purchase}));
    if (!purchase.embedded_transaction.key || purchase.embedded_transaction.key == transaction->key) {
      purchase.embedded_transaction = set.cache<Transaction>().TakeChange(id);
    } else {
      purchase.has_extra_transactions = true;
    }
  }
}

template <typename Row>
void WriteTable(const RowCache<Row>& cache, std::vector<Statement>& statements) {
  const auto changed = cache.Changed();
  if (changed.empty()) return;
  const Layout& layout = LayoutOf<Row>();
  LoadedRows removed(layout);
  ColumnArrays before(layout);
  LoadedRows after(layout);
  ColumnArrays added(layout);
  for (const auto& [id, row] : changed) {
    const Row* stored = cache.Stored(id);
    if (stored == nullptr) {
      if (row) added.Add(*row);
    } else if (!row) {
      removed.columns.AddId(id);
      removed.AddCtid(cache.CtidOf(id));
    } else if (*row != *stored) {
      before.Add(*stored);
      after.columns.Add(*row);
      after.AddCtid(cache.CtidOf(id));
    }
  }
  if (removed.columns[0].has_values()) statements.push_back(DeleteRows(layout, removed));
  if (after.columns[0].has_values()) statements.push_back(UpdateRows(layout, before, after));
  if (added[0].has_values()) statements.push_back(InsertRows(layout, added));
}

template <typename T, typename Range, typename Member>
Parameter ArrayOf(const Range& range, Member member) {
  ArrayWriter array(SqlTypeOf<T>());
  for (const auto& element : range) array.Add(std::invoke(member, element));
  return std::move(array).Finish();
}

void WriteErasures(const Effects& effects, std::vector<Statement>& statements) {
  const auto erase = [&](const char* sql, const auto& keys) {
    if (!keys.empty()) statements.push_back({sql, {ArrayOf<Digest>(keys, std::identity())}});
  };
  erase("UPDATE events SET raw_payload = NULL WHERE event_key = ANY ($1) AND raw_payload IS NOT NULL",
        effects.erased_events);
  erase(
      "UPDATE events SET raw_payload = NULL WHERE purchase_key = ANY ($1) AND ordinal > 8 "
      "AND raw_payload IS NOT NULL",
      effects.erased_purchases);
  erase(
      "UPDATE requests SET request_id = NULL, reason = NULL, answer = NULL, fingerprint = NULL "
      "WHERE account_key = ANY ($1) AND fingerprint IS NOT NULL",
      effects.erased_accounts);
}

// The head stays locked until the commit, so feed positions become visible in order. The batch fails if the
// database has been migrated, or the catalog that it went by has been replaced, or rewritten by an erasure.
// One that brings a new catalog also fails if a name has come into use, or an account has been erased, since
// it checked them.
//
// A restored database can't know which feed ids were given out after its backup was taken. So the offset
// keeps each new id above the time in microseconds, which no restore turns back.
Statement AdvanceHead(const Head& seen, const Effects& effects) {
  Statement advance{
      R"sql(
      UPDATE ledger_head SET feed_position = feed_position + $1, write_count = write_count + 1,
        feed_id_offset = greatest(feed_id_offset, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint - feed_position),
        names_revision = names_revision + $2::int,
        catalog_version = greatest($3, $4), catalog_revision = catalog_revision + $7::int
      WHERE one AND catalog_version = $3 AND catalog_revision = $6 AND ($4 = 0 OR names_revision = $5)
        AND (SELECT max(version) FROM schema_migrations) = $8)sql",
      {Parameter::Of(int64_t{std::ssize(effects.feed)}),
       Parameter::Of(!effects.names_in_use.empty() || !effects.erased_accounts.empty()),
       Parameter::Of(seen.catalog_version), Parameter::Of(effects.new_catalog_version),
       Parameter::Of(seen.names_revision), Parameter::Of(seen.catalog_revision),
       Parameter::Of(effects.rewrites_catalogs), Parameter::Of(ProgramFormat())}};
  return FailingUnlessAllFound(std::move(advance), "ledger_head", 1);
}

void WriteFeed(std::span<const Change> changes, std::vector<Statement>& statements) {
  while (!changes.empty()) {
    const auto run = changes.first(std::min<size_t>(changes.size(), FeedRun::kMostChanges));
    changes = changes.subspan(run.size());
    statements.push_back(
        {"INSERT INTO feed SELECT feed_position - $1, clock_timestamp(), $2, $3, $4, $5, $6, $7, "
         "feed_id_offset "
         "FROM ledger_head WHERE one",
         {Parameter::Of(int64_t{std::ssize(changes)}), ArrayOf<Change::Kind>(run, &Change::kind),
          ArrayOf<Digest>(run, &Change::account), ArrayOf<int64_t>(run, &Change::number),
          ArrayOf<Digest>(run, &Change::purchase), ArrayOf<Digest>(run, &Change::transaction),
          ArrayOf<Digest>(run, &Change::other)}});
  }
}

template <typename Row>
void LockTable(const RowCache<Row>& cache, std::vector<Statement>& statements) {
  ColumnArrays ids(LayoutOf<Row>());
  for (const auto& [id, row] : cache.Changed()) ids.AddId(id);
  if (ids[0].has_values()) statements.push_back(LockRows(LayoutOf<Row>(), ids));
}

template <typename Row>
void FindLockedInTable(const RowCache<Row>& cache, std::set<Digest>& locked,
                       std::vector<Statement>& statements) {
  ColumnArrays ids(LayoutOf<Row>());
  for (const auto& [id, row] : cache.Changed()) {
    if (cache.Stored(id) == nullptr) continue;
    ids.AddId(id);
    locked.insert(std::get<0>(id));
  }
  if (!ids[0].has_values()) return;
  statements.push_back(SelectUnlockedKeys(LayoutOf<Row>(), ids));
  statements.back().on_row = [&locked](ResultRow& row) {
    Digest unlocked;
    row.Read(unlocked);
    locked.erase(unlocked);
  };
}

}  // namespace

std::vector<Statement> WriteStatements(WorkingSet& set) {
  FoldTransactions(set);
  std::vector<Statement> statements;
  set.ForEachCache([&]<typename Row>(const RowCache<Row>& cache) {
    if constexpr (!ReadOnlyRow<Row>) WriteTable(cache, statements);
  });
  if (statements.empty()) return statements;
  const Effects& effects = set.effects;
  WriteErasures(effects, statements);
  statements.push_back(AdvanceHead(set.head, effects));
  if (!effects.names_in_use.empty()) {
    using Name = std::pair<bool, std::string>;
    statements.push_back({"INSERT INTO names_in_use SELECT unnest($1), unnest($2) ON CONFLICT DO NOTHING",
                          {ArrayOf<bool>(effects.names_in_use, &Name::first),
                           ArrayOf<std::string>(effects.names_in_use, &Name::second)}});
  }
  WriteFeed(effects.feed, statements);
  return statements;
}

std::vector<Statement> LockStatements(WorkingSet& set) {
  std::vector<Statement> statements;
  set.ForEachCache([&]<typename Row>(const RowCache<Row>& cache) {
    if constexpr (VersionedRow<Row>) LockTable(cache, statements);
  });
  return statements;
}

std::vector<Statement> FindLockedStatements(WorkingSet& set, std::set<Digest>& locked) {
  std::vector<Statement> statements;
  set.ForEachCache([&]<typename Row>(const RowCache<Row>& cache) {
    if constexpr (VersionedRow<Row>) FindLockedInTable(cache, locked, statements);
  });
  return statements;
}

}  // namespace entitled::storage
