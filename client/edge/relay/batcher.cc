#include "client/edge/relay/batcher.h"

#include <future>

#include "client/common/limits.h"

namespace entitled::edge {
namespace {

constexpr size_t kMaxBatchBytes = limits::kMessageBytes / 4;

}  // namespace

struct Batcher::Waiter {
  v1::StoreEvent& event;
  size_t bytes = 0;
  absl::StatusOr<v1::Outcome> outcome = v1::OUTCOME_UNSPECIFIED;
  // Kept with a batch to send, or with none once there is an outcome.
  std::promise<Batch> turn;
};

absl::StatusOr<v1::Outcome> Batcher::Ingest(v1::StoreEvent& event) {
  Waiter self = {event, event.ByteSizeLong()};
  std::future<Batch> turn = self.turn.get_future();
  if (const std::lock_guard lock(mutex_); !calling_) {
    calling_ = true;
    self.turn.set_value({&self});
  } else {
    waiting_.push_back(&self);
  }
  if (const Batch batch = turn.get(); !batch.empty()) {
    Send(batch);
    PassOn();
    for (Waiter* waiter : batch) {
      // Moved out first, because the waiter is gone as soon as it wakes.
      if (waiter != &self) std::promise(std::move(waiter->turn)).set_value({});
    }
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

void Batcher::PassOn() {
  Batch batch;
  {
    const std::lock_guard lock(mutex_);
    for (size_t bytes = 0; !waiting_.empty() && bytes < kMaxBatchBytes && batch.size() < limits::kBatch;) {
      bytes += batch.emplace_back(waiting_.front())->bytes;
      waiting_.pop_front();
    }
    calling_ = !batch.empty();
  }
  if (!batch.empty()) std::promise(std::move(batch.front()->turn)).set_value(batch);
}

}  // namespace entitled::edge
