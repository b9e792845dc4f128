#include "server/engine/executor.h"

#include <glog/logging.h>

#include <algorithm>
#include <memory>

#include "absl/strings/cord.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "server/engine/clock.h"
#include "server/rules/catalog/stored_catalog.h"
#include "server/rules/input.h"

namespace entitled::engine {
namespace {

constexpr int kMostAttempts = 8;
// Long enough for a frozen replica's locks to be taken from it.
constexpr absl::Duration kMostTimeRetrying = absl::Seconds(5);
// A chain of purchases that replace each other shows one link with each load. Nothing else needs more than a
// few.
constexpr int kMostLoads = 10'000;
// On a DATA_LOSS status: the id of the account concerned, which is for the caller and not for the log.
constexpr absl::string_view kAccountIdPayload = "account_id";

absl::Status StatusOf(const rules::Contradiction& contradiction) {
  absl::Status status = absl::DataLossError(contradiction.description);
  if (!contradiction.account_id.empty())
    status.SetPayload(kAccountIdPayload, absl::Cord(contradiction.account_id));
  return status;
}

// The database's own words go to the log, since they may name its hosts.
absl::Status ForCaller(const absl::Status& failure) {
  using absl::StatusCode;
  LOG_EVERY_T(WARNING, 1) << "a batch failed: "
                          << failure.ToString(absl::StatusToStringMode::kWithNoExtraData);
  if (rules::IsUnreadableCatalog(failure)) return failure;
  if (absl::IsUnavailable(failure)) {
    return Error(StatusCode::kUnavailable, "DATABASE_UNAVAILABLE",
                 "the database is away; send it again with the same id");
  }
  if (absl::IsAborted(failure)) {
    return Error(StatusCode::kUnavailable, "CONTENDED",
                 "other writers held it up; send it again with the same id");
  }
  if (!absl::IsDataLoss(failure))
    return Error(StatusCode::kInternal, "INTERNAL", "nothing was changed; the server's log says why");
  const absl::optional<absl::Cord> account_id = failure.GetPayload(kAccountIdPayload);
  return Error(StatusCode::kInternal, "INTERNAL", "nothing was changed, because stored rows are wrong (",
               failure.message(), "); audit ",
               account_id ? "the account " + rules::Quoted(std::string(*account_id)) : "all accounts");
}

}  // namespace

void Executor::Execute(std::span<Operation* const> batch, std::span<absl::Status> statuses) {
  const absl::Status status = ExecuteWithRetries(batch);
  if (status.ok()) return;
  if (batch.size() == 1 || absl::IsUnavailable(status) || storage::IsLockTimeout(status) ||
      !catalogs_.current_is_readable()) {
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
  for (int loads = 0; loads <= kMostLoads; ++loads) {
    // The first run only finds out what to load, so this replica's clock will do for it.
    rules::Books books(rows, catalogs_, rows.head_loaded ? rows.head.database_time : Now());
    books.is_write = access_ == Access::kWrite;
    // Asked for apart, so that an operation that stops early doesn't cost a round trip for it later.
    books.catalog();
    for (Operation* operation : batch) {
      books.Begin(operation->requester);
      operation->Run(books);
    }
    RETURN_IF_ERROR(catalogs_.status());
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
    claim_(keys);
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
  while (true) {
    for (storage::GraphPrefetch& prefetch : prefetches) prefetch.Advance(view);
    if (std::exchange(rows.misses, 0) == 0) return absl::OkStatus();
    RETURN_IF_ERROR(Load(rows, nullptr));
  }
}

}  // namespace entitled::engine
