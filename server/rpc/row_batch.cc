#include "server/rpc/row_batch.h"

#include <atomic>
#include <mutex>

namespace entitled::rpc {
namespace {

// Deletes itself once every row has finished.
class RunningBatch {
 public:
  RunningBatch(engine::Engine& engine, Call& call, RowBatch batch)
      : engine_(engine),
        call_(call),
        batch_(std::move(batch)),
        rows_(batch_.keys.size()),
        outcomes_(rows_.size()) {}

  void Start() {
    std::vector<engine::Operation*> operations;
    operations.reserve(rows_.size());
    for (Row& row : rows_) {
      row.batch = this;
      row.index = operations.size();
      row.requester = &call_;
      row.keys = batch_.keys[row.index];
      row.bytes = call_.request_bytes() / rows_.size();
      operations.push_back(&row);
    }
    // One more than the rows, so that it outlives this method.
    unfinished_ = rows_.size() + 1;
    engine_.writes().SubmitBulk(operations);
    RowFinished(absl::OkStatus());
  }

 private:
  struct Row final : engine::Operation {
    void Run(rules::Books& books) override {
      batch->outcomes_[index] = batch->batch_.run(books, index, alone);
    }

    void Finish(const absl::Status& status) override {
      const RowOutcome& outcome = batch->outcomes_[index];
      if (!status.ok() || alone || !outcome.ok() || *outcome != v1::OUTCOME_UNSPECIFIED)
        return batch->RowFinished(status);
      alone = true;
      engine::Operation* const self = this;
      batch->engine_.writes().SubmitBulk({&self, 1});
    }

    RunningBatch* batch = nullptr;
    size_t index = 0;
  };

  void RowFinished(const absl::Status& status) {
    if (!status.ok()) std::call_once(failed_, [&] { failure_ = status; });
    if (--unfinished_ > 0) return;
    failure_.ok() ? batch_.reply(outcomes_) : call_.End(failure_);
    delete this;
  }

  engine::Engine& engine_;
  Call& call_;
  const RowBatch batch_;
  std::vector<Row> rows_;
  std::vector<RowOutcome> outcomes_;
  std::atomic<size_t> unfinished_ = 0;
  std::once_flag failed_;
  absl::Status failure_;
};

}  // namespace

void SubmitRows(engine::Engine& engine, Call& call, RowBatch batch) {
  (new RunningBatch(engine, call, std::move(batch)))->Start();
}

}  // namespace entitled::rpc
