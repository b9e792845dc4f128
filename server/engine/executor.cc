#include "server/engine/executor.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "server/engine/caller_errors.h"
#include "server/engine/clock.h"

namespace entitled::engine {
namespace {

constexpr int kMostAttempts = 8;
// Long enough for a frozen replica's locks to be taken from it.
constexpr absl::Duration kMostTimeRetrying = absl::Seconds(5);
// A chain of purchases that replace each other shows one link with each load. Nothing else needs more than a
// few.
constexpr int kMostLoads = 10'000;
// An operation is slow once its rule has run for this long, or has needed this many loads.
constexpr auto kSlowRunTime = std::chrono::milliseconds(100);
constexpr int kSlowLoads = 16;
// After following this many links the rules run again, so that a long chain is soon found to be slow.
constexpr int kMostLinksInFastLane = 2;

bool AnyIsSlow(std::span<Operation* const> batch) {
  return std::any_of(batch.begin(), batch.end(), [](const Operation* operation) { return operation->slow; });
}

bool HasChangedAny(storage::WorkingSet& rows, const std::set<Digest>& keys) {
  bool found = false;
  rows.ForEachCache([&]<typename Row>(const storage::RowCache<Row>& cache) {
    if constexpr (storage::VersionedRow<Row>) {
      for (const auto& [id, row] : cache.Changed()) found = found || keys.contains(std::get<0>(id));
    }
  });
  return found;
}

}  // namespace

BatchResult Executor::Execute(std::span<Operation* const> batch) {
  BatchResult result;
  ExecutePart(batch, result);
  return result;
}

void Executor::ExecutePart(std::span<Operation* const> part, BatchResult& result) {
  const std::vector<Operation*> batch = SetSlowOnesAside(part, result.set_aside);
  if (batch.empty()) return;
  absl::Status status = ExecuteWithRetries(batch);
  if (absl::IsCancelled(status)) return ExecutePart(batch, result);
  if (absl::IsInternal(status) || absl::IsDataLoss(status)) {
    // A newer release may have changed the tables since the batch began.
    storage::WorkingSet head_only;
    if (absl::Status now = repository_.Load(head_only); absl::IsUnavailable(now)) status = std::move(now);
  }
  const bool halves_would_fail_too =
      absl::IsUnavailable(status) || storage::IsLockTimeout(status) || !catalogs_.current_is_readable();
  if (status.ok() || batch.size() == 1 || halves_would_fail_too) {
    if (!status.ok()) status = ForCaller(status);
    for (Operation* operation : batch) result.finished.emplace_back(operation, status);
    return;
  }
  ExecutePart(std::span(batch).first(batch.size() / 2), result);
  ExecutePart(std::span(batch).subspan(batch.size() / 2), result);
}

// Returns the others. An operation that shares a key with an earlier slow one follows it, to keep their
// order.
std::vector<Operation*> Executor::SetSlowOnesAside(std::span<Operation* const> batch,
                                                   std::vector<Operation*>& set_aside) const {
  if (!MaySetAside() || (set_aside.empty() && !AnyIsSlow(batch))) return {batch.begin(), batch.end()};
  absl::flat_hash_set<Digest> slow_keys;
  for (const Operation* operation : set_aside)
    slow_keys.insert(operation->keys.begin(), operation->keys.end());
  std::vector<Operation*> others;
  for (Operation* operation : batch) {
    for (const Digest& key : operation->keys) operation->slow |= key && slow_keys.contains(key);
    if (operation->slow) slow_keys.insert(operation->keys.begin(), operation->keys.end());
    (operation->slow ? set_aside : others).push_back(operation);
  }
  return others;
}

// Runs each operation alone against the loaded rows, to see which of them need those that are locked.
bool Executor::MarkBlockedAsSlow(std::span<Operation* const> batch, storage::WorkingSet& rows) {
  const absl::StatusOr<std::set<Digest>> locked = repository_.FindLockedRows(rows);
  if (!locked.ok() || locked->empty()) return false;
  for (Operation* operation : batch) {
    rows.DiscardChanges();
    rules::Books books(rows, catalogs_, rows.head.database_time);
    books.is_write = true;
    books.Begin(operation->requester);
    operation->Run(books);
    operation->slow = HasChangedAny(rows, *locked);
  }
  catalogs_.EndBatch();
  return AnyIsSlow(batch);
}

absl::Status Executor::ExecuteWithRetries(std::span<Operation* const> batch) {
  std::unique_ptr<storage::WorkingSet> lost;
  absl::Time first_failure;
  bool timed_out = false;
  for (int attempt = 1;; ++attempt) {
    repository_.set_patient(timed_out || !MaySetAside());
    const bool was_connected = repository_.session().connected();
    auto rows = std::make_unique<storage::WorkingSet>();
    absl::Status status;
    if (access_ == Access::kSnapshotRead) status = repository_.BeginSnapshot();
    if (access_ == Access::kWrite && lost) status = repository_.LockRowsOf(*lost);
    const bool began = status.ok();
    LoadPredictor::Prediction prediction;
    if (began)
      status = Decide(batch, *rows, access_ == Access::kWrite && attempt == 1 ? &prediction : nullptr);
    // A connection that broke while it was idle says nothing about the database now.
    const bool was_stale = absl::IsUnavailable(status) && was_connected && attempt == 1;
    if (status.ok() && access_ == Access::kWrite) status = repository_.Save(*rows);
    repository_.End();
    catalogs_.EndBatch();

    if (storage::IsLockTimeout(status)) {
      timed_out = true;
      if (MaySetAside() && MarkBlockedAsSlow(batch, began ? *rows : *lost)) return absl::CancelledError();
    }
    if (!was_stale && !absl::IsAborted(status) && !absl::IsDataLoss(status)) return status;
    if (attempt == 1) first_failure = absl::Now();
    if (attempt == kMostAttempts || absl::Now() - first_failure > kMostTimeRetrying) return status;
    metrics_.retries.Increment();
    if (prediction.assumed_anything()) {
      predictor_->Reset();
    } else if (began && !was_stale) {
      lost = std::move(rows);
    }
    if (attempt > 1) absl::SleepFor(absl::Milliseconds(attempt - 1));
  }
}

absl::Status Executor::Decide(std::span<Operation* const> batch, storage::WorkingSet& rows,
                              LoadPredictor::Prediction* prediction) {
  std::vector<std::chrono::steady_clock::duration> run_times(batch.size());
  for (int loads = 0; loads <= kMostLoads; ++loads) {
    // The first run only finds out what to load, so this replica's clock will do for it.
    rules::Books books(rows, catalogs_, rows.head_loaded ? rows.head.database_time : Now());
    books.is_write = access_ == Access::kWrite;
    // Asked for apart, so that an operation that stops early doesn't cost a round trip for it later.
    books.catalog();
    auto start = std::chrono::steady_clock::now();
    for (size_t i = 0; i < batch.size(); ++i) {
      books.Begin(batch[i]->requester);
      batch[i]->Run(books);
      const auto end = std::chrono::steady_clock::now();
      run_times[i] += end - std::exchange(start, end);
      batch[i]->slow |= run_times[i] > kSlowRunTime || (loads >= kSlowLoads && books.Missed());
    }
    RETURN_IF_ERROR(catalogs_.status());
    if (MaySetAside() && AnyIsSlow(batch) && !(batch.size() == 1 && writer_->TryToEnterSlowLane()))
      return absl::CancelledError();
    if (rows.head_loaded && rows.misses == 0) {
      if (prediction != nullptr && !prediction->WillBeTested(rows))
        return absl::AbortedError("a row was assumed absent, and not added");
      const std::optional<rules::Contradiction> contradiction = books.TakeContradiction();
      return contradiction ? StatusOf(*contradiction) : absl::OkStatus();
    }
    rows.DiscardChanges();
    catalogs_.EndRun(rows);
    RETURN_IF_ERROR(Load(rows, loads == 0 ? prediction : nullptr));
    RETURN_IF_ERROR(LoadLinked(rows, books.TakePrefetches()));
  }
  return absl::InternalError(absl::StrCat("an operation still missed rows after ", kMostLoads, " loads"));
}

absl::Status Executor::Load(storage::WorkingSet& rows, LoadPredictor::Prediction* prediction) {
  if (prediction != nullptr) *prediction = predictor_->Predict(rows);
  const auto& accounts = rows.cache<Account>().wanted();
  if (access_ == Access::kWrite && !repository_.in_transaction() && !accounts.empty()) {
    std::vector<Digest> keys;
    keys.reserve(accounts.size());
    for (const auto& [key] : accounts) keys.push_back(key);
    writer_->Claim(keys);
  }
  RETURN_IF_ERROR(repository_.Load(rows));
  if (prediction != nullptr) predictor_->Learn(*prediction, rows);
  if (std::exchange(catalogs_generation_, repository_.session().generation()) !=
      repository_.session().generation())
    catalogs_.ForgetVersions();
  return absl::OkStatus();
}

absl::Status Executor::LoadLinked(storage::WorkingSet& rows, std::vector<storage::GraphPrefetch> prefetches) {
  storage::Rows view(rows);
  for (int loads = 0; loads < kMostLinksInFastLane || !MaySetAside(); ++loads) {
    for (storage::GraphPrefetch& prefetch : prefetches) prefetch.Advance(view);
    if (std::exchange(rows.misses, 0) == 0) return absl::OkStatus();
    RETURN_IF_ERROR(Load(rows, nullptr));
  }
  return absl::OkStatus();
}

}  // namespace entitled::engine
