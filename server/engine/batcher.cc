#include "server/engine/batcher.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "common/serving/batch_overlap.h"
#include "common/status.h"

namespace entitled::engine {
namespace {

// A batch is copied a few times on its way to the database.
constexpr size_t kBatchBytes = size_t{4} << 20;
// While one batch runs, the next only gets larger and so cheaper. It starts beside the first once it is as
// large as that one or an eighth full, or has waited this long.
constexpr auto kLongestWaitForLargerBatch = std::chrono::milliseconds(10);
constexpr auto kLongestWaitForKey = std::chrono::seconds(1);
// With no single call for this long, none is expected soon.
constexpr auto kQuietTime = std::chrono::milliseconds(250);

}  // namespace

absl::Status ShuttingDown() {
  return Error(absl::StatusCode::kUnavailable, "SHUTTING_DOWN",
               "this replica is stopping; send it again with the same id");
}

Batcher::Batcher(BatcherOptions options, const storage::SessionOptions& session, Metrics& metrics,
                 rules::CatalogCache& catalogs)
    : options_(std::move(options)),
      metrics_(metrics.ForQueue(options_.name)),
      catalogs_(catalogs),
      predictor_(options_.access == Access::kWrite ? std::make_unique<LoadPredictor>() : nullptr),
      urgent_{options_.most_queued_bytes},
      bulk_{options_.most_queued_bulk_bytes},
      workers_(static_cast<size_t>(options_.threads)) {
  for (Worker& worker : workers_) threads_.emplace_back(&Batcher::Work, this, std::ref(worker), session);
}

void Batcher::Stop() {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(stopped_, true)) return;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  for (Line* line : {&urgent_, &bulk_}) {
    for (Operation* operation : line->operations) operation->Finish(ShuttingDown());
  }
}

void Batcher::Enqueue(Line& line, std::span<Operation* const> operations) {
  size_t bytes = 0;
  int weight = 0;
  for (const Operation* operation : operations) {
    bytes += operation->bytes;
    weight += operation->weight;
  }
  std::unique_lock lock(mutex_);
  if (stopped_ || line.weight + weight > options_.most_queued_weight ||
      line.bytes + bytes > line.most_bytes) {
    const absl::Status refusal =
        stopped_ ? ShuttingDown()
                 : Error(absl::StatusCode::kUnavailable, "OVERLOADED", "the ", options_.name,
                         " queue is full; back off, and send it again with the same id");
    lock.unlock();
    metrics_.shed.Increment();
    for (Operation* operation : operations) operation->Finish(refusal);
    return;
  }
  const bool was_worth_it = WorthAnotherBatch();
  line.operations.insert(line.operations.end(), operations.begin(), operations.end());
  line.bytes += bytes;
  line.weight += weight;
  metrics_.depth.Set(urgent_.weight + bulk_.weight);
  const bool wake = !was_worth_it && WorthAnotherBatch();
  lock.unlock();
  if (wake) wake_.notify_one();
}

bool Batcher::WorthAnotherBatch() const {
  return ShouldStartBatch(urgent_.weight + bulk_.weight, busy_ != busy_alone_, latest_batch_size_,
                          options_.batch_weight / 8);
}

const Batcher::Worker* Batcher::OtherUserOf(const Digest& key, const Worker& self) const {
  for (const Worker& other : workers_) {
    if (&other != &self && other.keys.contains(key)) return &other;
  }
  return nullptr;
}

// Some accounts show only once rows are loaded, such as a refund's owner or a creator. Waiting for the batch
// that has one costs less than losing the race to it. Nobody waits for a batch that waits, so there is no
// deadlock.
void Batcher::Claim(Worker& worker, std::span<const Digest> keys) {
  std::unique_lock lock(mutex_);
  worker.waits_for_key = true;
  keys_freed_.wait_for(lock, kLongestWaitForKey, [&] {
    return std::none_of(keys.begin(), keys.end(), [&](const Digest& key) {
      const Worker* other = OtherUserOf(key, worker);
      return other != nullptr && !other->waits_for_key;
    });
  });
  worker.waits_for_key = false;
  worker.keys.insert(keys.begin(), keys.end());
}

void Batcher::TakeFrom(Line& line, int room, Worker& worker, std::vector<Operation*>& batch) {
  const auto is_in_use = [&](const Digest& key) {
    return key && (OtherUserOf(key, worker) != nullptr || keys_held_back_.contains(key));
  };
  std::vector<Operation*> held_back;
  keys_held_back_.clear();
  for (size_t bytes = 0; !line.operations.empty() && room > 0 && bytes < kBatchBytes &&
                         std::ssize(held_back) < options_.batch_weight;) {
    Operation* operation = line.operations.front();
    line.operations.pop_front();
    const bool must_wait = (!batch.empty() && (operation->alone || batch[0]->alone)) ||
                           std::any_of(operation->keys.begin(), operation->keys.end(), is_in_use);
    for (const Digest& key : operation->keys) {
      if (key) (must_wait ? keys_held_back_ : worker.keys).insert(key);
    }
    (must_wait ? held_back : batch).push_back(operation);
    if (must_wait) continue;
    room -= operation->alone ? room : operation->weight;
    bytes += operation->bytes;
    line.weight -= operation->weight;
    line.bytes -= operation->bytes;
  }
  line.operations.insert(line.operations.begin(), held_back.begin(), held_back.end());
}

// Beside single calls, bulk work gets enough room not to starve, and too little to slow them much. Alone, it
// is cheapest in long batches, which visit the upper levels of each index once for many rows.
int Batcher::BulkRoom(bool beside_single_calls) const {
  if (beside_single_calls) return options_.batch_weight / 4;
  if (std::chrono::steady_clock::now() - last_urgent_time_ < kQuietTime) return options_.batch_weight / 2;
  return options_.batch_weight * 2;
}

bool Batcher::Take(Worker& worker, std::vector<Operation*>& batch) {
  std::unique_lock lock(mutex_);
  for (bool waited_long = false; !stopped_;) {
    if (waited_long || WorthAnotherBatch()) {
      TakeFrom(urgent_, options_.batch_weight, worker, batch);
      if (!batch.empty()) last_urgent_time_ = std::chrono::steady_clock::now();
      TakeFrom(bulk_, BulkRoom(/*beside_single_calls=*/!batch.empty()), worker, batch);
      if (!batch.empty()) break;
    }
    const auto patience = (busy_ > 0 ? 1 : 10) * kLongestWaitForLargerBatch;
    waited_long = wake_.wait_for(lock, patience) == std::cv_status::timeout;
  }
  if (batch.empty()) return false;
  ++busy_;
  latest_batch_size_ = static_cast<int>(batch.size());
  if (batch[0]->alone) ++busy_alone_;
  metrics_.depth.Set(urgent_.weight + bulk_.weight);
  if (WorthAnotherBatch()) wake_.notify_one();
  return true;
}

void Batcher::Work(Worker& worker, const storage::SessionOptions& session) {
  Executor executor(
      session, options_.access, metrics_, [&](auto keys) { Claim(worker, keys); }, predictor_.get(),
      catalogs_);
  for (std::vector<Operation*> batch; Take(worker, batch); batch.clear()) {
    const bool alone = batch[0]->alone;
    std::erase_if(batch, [now = absl::Now()](Operation* operation) {
      if (operation->requester == nullptr || !operation->requester->HasGone(now)) return false;
      operation->Finish(
          Error(absl::StatusCode::kDeadlineExceeded, "CALLER_GONE", "it was dropped before it started"));
      return true;
    });
    std::vector<absl::Status> statuses(batch.size());
    if (!batch.empty()) {
      metrics_.batch_size.Observe(static_cast<double>(batch.size()));
      executor.Execute(batch, statuses);
    }
    std::unique_lock lock(mutex_);
    worker.keys.clear();
    lock.unlock();
    keys_freed_.notify_all();
    for (size_t i = 0; i < batch.size(); ++i) batch[i]->Finish(statuses[i]);
    lock.lock();
    --busy_;
    if (alone) --busy_alone_;
  }
}

}  // namespace entitled::engine
