#pragma once

#include <memory>
#include <span>
#include <utility>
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

// What an Executor that writes needs of its queue.
class WriteCoordinator {
 public:
  // Is told of the accounts that are about to be loaded, and may wait until the other writer is done with
  // them.
  virtual void Claim(std::span<const Digest> accounts) = 0;
  // Only one writer at a time may run slow operations, so that the other is always there for the rest.
  virtual bool in_slow_lane() const = 0;
  virtual bool TryToEnterSlowLane() = 0;

 protected:
  ~WriteCoordinator() = default;
};

// What the writers of one replica share.
struct SharedByWriters {
  LoadPredictor predictor;
  const std::shared_ptr<storage::StandbyWatermark> standby = std::make_shared<storage::StandbyWatermark>();
};

struct BatchResult {
  std::vector<std::pair<Operation*, absl::Status>> finished;  // Each with the status for its Finish.
  std::vector<Operation*> set_aside;                          // Slow, and still to be executed.
};

// Takes a batch through load, decide and write on one connection. Not thread-safe.
class Executor {
 public:
  // Only writers use `writer` and `shared`.
  Executor(storage::SessionOptions session, Access access, QueueMetrics& metrics, WriteCoordinator& writer,
           SharedByWriters& shared, rules::CatalogCache& catalogs)
      : repository_(std::move(session), shared.standby),
        access_(access),
        metrics_(metrics),
        writer_(&writer),
        predictor_(&shared.predictor),
        catalogs_(catalogs) {}

  // An operation that can't be done fails alone. A write that takes long to decide, or needs a row that stays
  // locked, is set aside, so that the others don't wait for it.
  BatchResult Execute(std::span<Operation* const> batch);

  storage::Session& session() { return repository_.session(); }

 private:
  void ExecutePart(std::span<Operation* const> part, BatchResult& result);
  bool MaySetAside() const { return access_ == Access::kWrite && !writer_->in_slow_lane(); }
  std::vector<Operation*> SetSlowOnesAside(std::span<Operation* const> batch,
                                           std::vector<Operation*>& set_aside) const;
  bool MarkBlockedAsSlow(std::span<Operation* const> batch, storage::WorkingSet& rows);
  // CANCELLED if it has marked operations as slow, and the others should run without them.
  absl::Status ExecuteWithRetries(std::span<Operation* const> batch);
  // Runs the batch until it misses nothing. With `prediction`, the first load is trimmed and that says how.
  absl::Status Decide(std::span<Operation* const> batch, storage::WorkingSet& rows,
                      LoadPredictor::Prediction* prediction);
  absl::Status Load(storage::WorkingSet& rows, LoadPredictor::Prediction* prediction);
  absl::Status LoadLinked(storage::WorkingSet& rows, std::vector<storage::GraphPrefetch> prefetches);

  storage::Repository repository_;
  const Access access_;
  QueueMetrics& metrics_;
  WriteCoordinator* const writer_;
  LoadPredictor* const predictor_;
  rules::CatalogReader catalogs_;
  int64_t catalogs_generation_ = 0;
};

}  // namespace entitled::engine
