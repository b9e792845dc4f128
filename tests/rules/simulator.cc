#include "tests/rules/simulator.h"

#include <algorithm>
#include <stdexcept>

#include "server/audit/audit.h"
#include "server/rules/catalog/catalog_edits.h"
#include "server/rules/purchases/settlement.h"
#include "tests/rules/memory_database.h"
#include "tests/rules/routes.h"

namespace entitled::simulation {
namespace {

// Of one batch. Operations that depend on each other need more rounds together than any of them alone.
constexpr int kMostRounds = 60;
constexpr int kMostRandomRounds = 300;

}  // namespace

void Simulator::RunBatch(const std::function<void(rules::Books&)>& operations, bool saves) {
  const bool is_random = loading_ == Loading::kRandomPart;
  storage::WorkingSet rows;
  int rounds = 0;
  const auto load = [&] {
    if (++rounds > (is_random ? kMostRandomRounds : kMostRounds))
      throw std::logic_error("a batch never stops missing rows");
    LoadMissed(tables_, rows, is_random ? &dice_ : nullptr);
  };
  if (loading_ == Loading::kEverything) LoadEverything(tables_, rows);
  while (true) {
    rules::Books books(rows, catalogs_, tables_.head.database_time);
    books.catalog();
    operations(books);
    model::Must(catalogs_.status());
    if (rows.head_loaded && rows.misses == 0) {
      if (const auto contradiction = books.TakeContradiction())
        throw std::logic_error(contradiction->description);
      break;
    }
    rows.DiscardChanges();
    catalogs_.EndRun(rows);
    std::vector<storage::GraphPrefetch> prefetches = books.TakePrefetches();
    storage::Rows view(rows);
    do {
      load();
      for (storage::GraphPrefetch& prefetch : prefetches) prefetch.Advance(view);
    } while (std::exchange(rows.misses, 0) > 0);
  }
  if (saves) Save(rows, tables_);
  catalogs_.EndBatch();
}

std::vector<model::Answer> Simulator::SendTogether(std::span<const model::Call> calls) {
  std::vector<model::Answer> answers(calls.size());
  for (size_t first = 0, end = 0; first < calls.size(); first = end) {
    const Route::Kind kind = RouteOf(*calls[end++]).kind;
    while (end < calls.size() && kind != Route::Kind::kWriteAlone && RouteOf(*calls[end]).kind == kind) ++end;
    const auto operations = [&](rules::Books& books) {
      for (size_t i = first; i < end; ++i) {
        books.Begin(nullptr);
        answers[i] = RouteOf(*calls[i]).rule(books, *calls[i]);
      }
    };
    RunBatch(operations, /*saves=*/kind != Route::Kind::kRead);
    if (model::If<v1::ApplyCatalogRequest>(*calls[first]) == nullptr) continue;
    for (rules::ReleaseProgress from, reached; !from.done; from = reached)
      RunBatch([&](rules::Books& books) { reached = rules::ReleaseParked(books, from); }, /*saves=*/true);
  }
  return answers;
}

int64_t Simulator::WrittenOff(const std::string& account_id, const std::string& currency) {
  const AccountKey account = AccountKey::Of(v1::PRODUCTION, account_id);
  int64_t sum = 0;
  // Opening the account ends the reservations that have timed out, which may undo a write-off.
  const auto read = [&](rules::Books& books) {
    books.OpenAccount(account);
    sum = 0;
    for (const Shortfall* shortfall : books.Children(query::kShortfallsOfAccount, account))
      sum += shortfall->currency == currency ? shortfall->written_off : 0;
  };
  RunBatch(read, /*saves=*/false);
  return sum;
}

void Simulator::Sweep() {
  const auto visits = [&](rules::Books& books) {
    for (const auto& [id, account] : tables_.Of<Account>()) {
      if (!account.due_time || account.due_time > books.now) continue;
      books.Begin(nullptr);
      books.OpenAccount(account.key);
      rules::ReleaseWaitingGrants(books);
    }
  };
  RunBatch(visits, /*saves=*/true);
}

std::vector<std::string> Simulator::Audit() {
  audit::Suspects all;
  for (const auto& [id, account] : tables_.Of<Account>()) all.accounts.push_back(account.key);
  for (const auto& [id, purchase] : tables_.Of<Purchase>()) all.purchases.push_back(purchase.key);
  audit::Differences differences;
  RunBatch([&](rules::Books& books) { differences = audit::Confirm(books, all); }, /*saves=*/false);
  std::vector<std::string> texts;
  for (const v1::Difference& difference : differences) texts.push_back(difference.ShortDebugString());
  return texts;
}

}  // namespace entitled::simulation
