#include "server/engine/executor.h"

#include <glog/logging.h>

#include <algorithm>
#include <memory>

#include "absl/time/clock.h"
#include "common/status.h"
#include "server/engine/clock.h"

namespace entitled::engine {
namespace {

constexpr int kMostAttempts = 8;
// Long enough for a frozen replica's locks to be taken from it.
constexpr absl::Duration kMostTimeRetrying = absl::Seconds(5);
constexpr size_t kMostCachedCatalogs = 16;

// The database's own words go to the log, since they may name its hosts.
absl::Status ForCaller(const absl::Status& failure) {
  using absl::StatusCode;
  LOG_EVERY_T(WARNING, 1) << "a batch failed: " << failure;
  if (absl::IsUnavailable(failure)) {
    return Error(StatusCode::kUnavailable, "DATABASE_UNAVAILABLE",
                 "the database is away; send it again with the same id");
  }
  if (absl::IsAborted(failure)) {
    return Error(StatusCode::kUnavailable, "CONTENDED",
                 "other writers held it up; send it again with the same id");
  }
  return Error(StatusCode::kInternal, "INTERNAL",
               "nothing was changed; see the server's log, and audit the account");
}

}  // namespace

void Executor::Execute(std::span<Operation* const> batch, std::span<absl::Status> statuses) {
  const absl::Status status = ExecuteWithRetries(batch);
  if (status.ok()) return;
  if (batch.size() == 1 || absl::IsUnavailable(status) || storage::IsLockTimeout(status)) {
    return std::fill(statuses.begin(), statuses.end(), ForCaller(status));
  }
  const size_t half = batch.size() / 2;
  Execute(batch.first(half), statuses.first(half));
  Execute(batch.subspan(half), statuses.subspan(half));
}

absl::Status Executor::ExecuteWithRetries(std::span<Operation* const> batch) {
  std::unique_ptr<storage::WorkingSet> lost;
  absl::Time first_failure;
  for (int attempt = 1;; ++attempt) {
    const bool was_connected = store_.session().connected();
    auto rows = std::make_unique<storage::WorkingSet>();
    absl::Status status;
    if (access_ == Access::kSnapshotRead) status = store_.BeginSnapshot();
    if (access_ == Access::kWrite && lost) status = store_.LockRowsOf(*lost);
    const bool began = status.ok();
    if (began) status = Decide(batch, *rows, /*is_first_try=*/attempt == 1);
    // A connection that broke while it was idle says nothing about the database now.
    const bool was_stale = absl::IsUnavailable(status) && was_connected && attempt == 1;
    if (status.ok() && access_ == Access::kWrite) status = store_.Save(*rows);
    store_.End();

    if (!was_stale && !absl::IsAborted(status) && !absl::IsDataLoss(status)) return status;
    if (attempt == 1) first_failure = absl::Now();
    if (attempt == kMostAttempts || absl::Now() - first_failure > kMostTimeRetrying) return status;
    metrics_.retries.Increment();
    if (Newcomers::Presumed(*rows)) {
      newcomers_->Doubt();
    } else if (began && !was_stale) {
      lost = std::move(rows);
    }
    if (attempt > 1) absl::SleepFor(absl::Milliseconds(attempt - 1));
  }
}

absl::Status Executor::Decide(std::span<Operation* const> batch, storage::WorkingSet& rows,
                              bool is_first_try) {
  static const std::string* const nobody = new std::string;
  if (catalogs_.size() > kMostCachedCatalogs) catalogs_.clear();
  const Instant now = Now();
  rows.expects_duplicates = expects_duplicates_;
  while (true) {
    rules::Books books(rows, catalogs_, now);
    // Asked for apart, so that an operation that stops early doesn't cost a round trip for it later.
    books.catalog();
    for (Operation* operation : batch) {
      books.Begin(operation->requester != nullptr ? operation->requester->identity() : *nobody);
      operation->Run(books);
    }
    if (rows.head_loaded && rows.misses == 0) {
      expects_duplicates_ = rows.known_events.MostlyFound();
      if (!Newcomers::AddsAllPresumed(rows))
        return absl::AbortedError("a row was taken for absent, and not added");
      return books.TakeContradiction() ? absl::DataLossError("stored rows contradict each other")
                                       : absl::OkStatus();
    }
    rows.DiscardChanges();
    const bool may_presume = access_ == Access::kWrite && is_first_try && !rows.head_loaded;
    if (may_presume) newcomers_->Presume(rows);
    if (access_ == Access::kWrite && !store_.in_transaction() && !rows.accounts.wanted().empty()) {
      std::vector<Digest> keys;
      for (const auto& [key] : rows.accounts.wanted()) keys.push_back(key);
      claim_(keys);
    }
    RETURN_IF_ERROR(store_.Load(rows));
    if (may_presume) newcomers_->Learn(rows);
    // After a restore from backup, a version number can mean another catalog.
    if (std::exchange(catalogs_generation_, store_.session().generation()) != store_.session().generation())
      catalogs_.clear();
  }
}

}  // namespace entitled::engine
