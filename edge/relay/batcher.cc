#include "edge/relay/batcher.h"

#include "common/limits.h"
#include "common/serving/batch_overlap.h"

namespace entitled::edge {
namespace {

constexpr size_t kMaxBatchBytes = limits::kMessageBytes / 4;
// With one call at a time, nearly every connection ends up waiting for it, and cores stand idle.
constexpr int kMostCalls = 2;
constexpr int kEnoughForSecondCall = 64;

}  // namespace

Batcher::Batcher(Client client) : client_(std::move(client)) {
  for (int i = 0; i < kMostCalls; ++i) senders_.emplace_back(std::bind_front(&Batcher::Work, this));
}

bool Batcher::IsCallDue() const {
  return ShouldStartBatch(std::ssize(waiting_), calls_ > 0, latest_call_size_, kEnoughForSecondCall);
}

void Batcher::Ingest(v1::StoreEvent event, Done done) {
  const size_t bytes = event.ByteSizeLong();
  std::unique_lock lock(mutex_);
  waiting_.push_back({std::move(event), bytes, std::move(done)});
  const bool due = IsCallDue();
  lock.unlock();
  if (due) due_.notify_one();
}

void Batcher::Work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (due_.wait(lock, stop, [&] { return IsCallDue(); })) {
    std::vector<Waiter> batch;
    for (size_t bytes = 0; !waiting_.empty() && bytes < kMaxBatchBytes && batch.size() < limits::kBatch;) {
      bytes += batch.emplace_back(std::move(waiting_.front())).bytes;
      waiting_.pop_front();
    }
    ++calls_;
    latest_call_size_ = std::ssize(batch);
    lock.unlock();
    Send(batch);
    lock.lock();
    --calls_;
  }
}

void Batcher::Send(std::vector<Waiter>& batch) const {
  v1::BatchIngestEventsRequest request;
  for (Waiter& waiter : batch) *request.add_events() = std::move(waiter.event);
  v1::BatchIngestEventsResponse response;
  absl::Status status = client_.connection().Call(request, response);
  if (status.ok() && response.results_size() != request.events_size()) {
    status = absl::InternalError("the service left events unanswered");
  }
  const auto outcome = [&](int i) -> absl::StatusOr<v1::Outcome> {
    // A failed call says nothing about this event, so it must not look like a refusal of it.
    if (!status.ok()) return absl::UnavailableError(status.ToString());
    if (response.results(i).outcome() == v1::REJECTED)
      return absl::InvalidArgumentError(response.results(i).reason());
    return response.results(i).outcome();
  };
  for (int i = 0; i < request.events_size(); ++i) batch[i].done(request.events(i), outcome(i));
}

}  // namespace entitled::edge
