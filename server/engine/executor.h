#pragma once

#include <span>

#include "server/engine/metrics.h"
#include "server/engine/operation.h"
#include "storage/store.h"

namespace entitled::engine {

enum class Access {
  kRead,
  kSnapshotRead,  // All of a batch's loads see one moment, as far as the database can arrange it.
  kWrite,
};

// Takes a batch through load, decide and write on one connection. Not thread-safe.
class Executor {
 public:
  Executor(storage::SessionOptions session, Access access, QueueMetrics& metrics)
      : store_(std::move(session)), access_(access), metrics_(metrics) {}

  // Sets each operation's status, for Finish. One that can't be done fails alone.
  void Execute(std::span<Operation* const> batch, std::span<absl::Status> statuses);

  // How many times a batch has lost a race.
  int64_t races() const { return races_; }

 private:
  absl::Status ExecuteWithRetries(std::span<Operation* const> batch);
  absl::Status Decide(std::span<Operation* const> batch, storage::WorkingSet& rows);

  storage::Store store_;
  const Access access_;
  QueueMetrics& metrics_;
  rules::CatalogCache catalogs_;
  int64_t catalogs_generation_ = 0;
  int64_t races_ = 0;
};

}  // namespace entitled::engine
