#pragma once

#include <functional>
#include <span>
#include <vector>

#include "server/engine/load_predictor.h"
#include "server/engine/metrics.h"
#include "server/engine/operation.h"
#include "storage/repository.h"

namespace entitled::engine {

enum class Access {
  kRead,
  kSnapshotRead,  // All of a batch's loads see one moment, as far as the database can arrange it.
  kWrite,
};

// Takes a batch through load, decide and write on one connection. Not thread-safe.
class Executor {
 public:
  // Is told of the accounts that a write is about to load, and may wait until they are likely to stay as they
  // are.
  using Claim = std::function<void(std::span<const Digest>)>;

  // Only writers need `predictor`, which they share.
  Executor(storage::SessionOptions session, Access access, QueueMetrics& metrics, Claim claim,
           LoadPredictor* predictor, rules::CatalogCache& catalogs)
      : repository_(std::move(session)),
        access_(access),
        metrics_(metrics),
        claim_(std::move(claim)),
        predictor_(predictor),
        catalogs_(catalogs) {}

  // Sets each operation's status, for Finish. One that can't be done fails alone.
  void Execute(std::span<Operation* const> batch, std::span<absl::Status> statuses);

 private:
  absl::Status ExecuteWithRetries(std::span<Operation* const> batch);
  // Runs the batch until it misses nothing. With `prediction`, the first load is trimmed and that says how.
  absl::Status Decide(std::span<Operation* const> batch, storage::WorkingSet& rows,
                      LoadPredictor::Prediction* prediction);
  absl::Status Load(storage::WorkingSet& rows, LoadPredictor::Prediction* prediction);
  absl::Status LoadLinked(storage::WorkingSet& rows, std::vector<storage::GraphPrefetch> prefetches);

  storage::Repository repository_;
  const Access access_;
  QueueMetrics& metrics_;
  const Claim claim_;
  LoadPredictor* const predictor_;
  rules::CatalogReader catalogs_;
  int64_t catalogs_generation_ = 0;
};

}  // namespace entitled::engine
