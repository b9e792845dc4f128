#include "client/edge/relay/batcher.h"

#include "absl/synchronization/notification.h"
#include "client/common/limits.h"

namespace entitled::edge {
namespace {

constexpr size_t kMaxBatchBytes = limits::kMessageBytes / 4;
// With one call at a time, nearly every connection ends up waiting for it, and cores stand idle.
constexpr int kMostCalls = 2;
constexpr size_t kWorthAnotherCall = 64;

}  // namespace

struct Batcher::Waiter {
  v1::StoreEvent& event;
  size_t bytes = 0;
  absl::StatusOr<v1::Outcome> outcome = v1::OUTCOME_UNSPECIFIED;
  // Notified with a batch to send, or with none once there is an outcome.
  absl::Notification turn;
  Batch batch;
};

absl::StatusOr<v1::Outcome> Batcher::Ingest(v1::StoreEvent& event) {
  Waiter self = {event, event.ByteSizeLong()};
  std::unique_lock lock(mutex_);
  waiting_.push_back(&self);
  StartCall(lock);
  self.turn.WaitForNotification();
  if (self.batch.empty()) return self.outcome;
  Send(self.batch);
  lock.lock();
  --calls_;
  StartCall(lock);
  for (Waiter* waiter : self.batch) {
    if (waiter != &self) waiter->turn.Notify();
  }
  return self.outcome;
}

void Batcher::Send(const Batch& batch) const {
  v1::BatchIngestEventsRequest request;
  for (Waiter* waiter : batch) request.add_events()->Swap(&waiter->event);
  v1::BatchIngestEventsResponse response;
  absl::Status status = client_.connection().Call(request, response);
  if (status.ok() && response.results_size() != request.events_size()) {
    status = absl::InternalError("the service left events unanswered");
  }
  for (int i = 0; i < request.events_size(); ++i) {
    Waiter& waiter = *batch[i];
    waiter.event.Swap(request.mutable_events(i));
    if (!status.ok()) {
      // Whatever its code, it is not a verdict on this event.
      waiter.outcome = absl::UnavailableError(status.ToString());
    } else if (response.results(i).outcome() == v1::REJECTED) {
      waiter.outcome = absl::InvalidArgumentError(response.results(i).reason());
    } else {
      waiter.outcome = response.results(i).outcome();
    }
  }
}

void Batcher::StartCall(std::unique_lock<std::mutex>& lock) {
  Batch batch;
  if (calls_ == 0 || (calls_ < kMostCalls && waiting_.size() >= kWorthAnotherCall)) {
    for (size_t bytes = 0; !waiting_.empty() && bytes < kMaxBatchBytes && batch.size() < limits::kBatch;) {
      bytes += batch.emplace_back(waiting_.front())->bytes;
      waiting_.pop_front();
    }
  }
  if (!batch.empty()) ++calls_;
  lock.unlock();
  if (batch.empty()) return;
  // The last to come may be this thread, which is awake.
  Waiter& sender = *batch.back();
  sender.batch = std::move(batch);
  sender.turn.Notify();
}

}  // namespace entitled::edge
