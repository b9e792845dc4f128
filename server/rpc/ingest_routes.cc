#include <atomic>
#include <deque>
#include <mutex>

#include "server/engine/clock.h"
#include "server/rpc/routing.h"
#include "server/rules/input.h"
#include "server/rules/purchases/ingest.h"
#include "server/rules/purchases/ownership.h"

namespace entitled::rpc {
namespace {

// One event on its way through the write queue.
class EventOperation : public engine::Operation {
 public:
  void Run(rules::Books& books) final { outcome_ = rules::Ingest(books, delivery_); }

 protected:
  ~EventOperation() = default;

  absl::Status Read(const Call& call, const v1::StoreEvent& event) {
    ASSIGN_OR_RETURN(delivery_, rules::ReadEvent(event, engine::Now()));
    requester = &call;
    keys = {delivery_.event.key, delivery_.event.purchase, delivery_.event.account};
    return absl::OkStatus();
  }

  v1::Outcome outcome_{};

 private:
  rules::Delivery delivery_;
};

class SingleIngest final : public EventOperation {
 public:
  SingleIngest(engine::Engine& engine, Call& call, std::unique_ptr<v1::IngestEventRequest> request)
      : engine_(engine), call_(call), request_(std::move(request)) {}

  void Start() {
    const absl::Status status = request_->has_event() ? Read(call_, request_->event())
                                                      : rules::Invalid("event", "is required; set it");
    bytes = call_.request_bytes();
    status.ok() ? engine_.writes().Submit(this) : Finish(status);
  }

  void Finish(const absl::Status& status) override {
    if (status.ok()) {
      engine_.metrics()->CountEvent(outcome_);
      v1::IngestEventResponse response;
      response.set_outcome(outcome_);
      call_.Reply(response);
    } else {
      if (absl::IsInvalidArgument(status)) engine_.metrics()->CountEvent(v1::REJECTED);
      call_.End(status);
    }
    delete this;
  }

 private:
  engine::Engine& engine_;
  Call& call_;
  std::unique_ptr<v1::IngestEventRequest> request_;
};

// Its events queue one by one, so that the writers can share them out.
class BatchIngest {
 public:
  BatchIngest(engine::Engine& engine, Call& call, std::unique_ptr<v1::BatchIngestEventsRequest> request)
      : engine_(engine),
        call_(call),
        request_(std::move(request)),
        parts_(static_cast<size_t>(request_->events_size())) {}

  void Start() {
    std::vector<engine::Operation*> sound;
    for (const v1::StoreEvent& event : request_->events()) {
      Part& part = parts_[static_cast<size_t>(response_.results_size())];
      part.batch = this;
      part.result = response_.add_results();
      part.bytes = call_.request_bytes() / parts_.size();
      if (const absl::Status status = part.Read(call_, event); status.ok()) {
        sound.push_back(&part);
      } else {
        part.result->set_outcome(v1::REJECTED);
        part.result->set_reason(std::string(status.message()));
      }
    }
    unfinished_ = sound.size() + 1;
    engine_.writes().SubmitBulk(sound);
    PartFinished(absl::OkStatus());
  }

 private:
  struct Part final : EventOperation {
    using EventOperation::Read;

    void Finish(const absl::Status& status) override {
      result->set_outcome(outcome_);
      batch->PartFinished(status);
    }

    BatchIngest* batch = nullptr;
    v1::BatchIngestEventsResponse::Result* result = nullptr;
  };

  void PartFinished(const absl::Status& status) {
    if (!status.ok()) std::call_once(failed_, [&] { failure_ = status; });
    if (--unfinished_ > 0) return;
    if (failure_.ok()) {
      for (const auto& result : response_.results()) engine_.metrics()->CountEvent(result.outcome());
      call_.Reply(response_);
    } else {
      call_.End(failure_);
    }
    delete this;
  }

  engine::Engine& engine_;
  Call& call_;
  std::unique_ptr<v1::BatchIngestEventsRequest> request_;
  v1::BatchIngestEventsResponse response_;
  std::vector<Part> parts_;
  std::atomic<size_t> unfinished_ = 0;
  std::once_flag failed_;
  absl::Status failure_;
};

void HandleClaim(engine::Engine& engine, Call& call,
                 const std::shared_ptr<v1::ClaimPurchaseRequest>& request) {
  const auto outcomes = std::make_shared<std::vector<v1::Outcome>>();
  engine::Operation* step = engine::NewStep(
      &call,
      [request, outcomes](rules::Books& books) {
        outcomes->clear();
        return rules::ClaimPurchase(books, *request, outcomes.get());
      },
      [&engine, &call, request, outcomes](const absl::StatusOr<v1::ClaimPurchaseResponse>& response) {
        if (!response.ok()) outcomes->clear();
        if (absl::IsInvalidArgument(response.status()))
          outcomes->resize(static_cast<size_t>(request->events_size()), v1::REJECTED);
        for (const v1::Outcome outcome : *outcomes) engine.metrics()->CountEvent(outcome);
        call.Answer(response);
      });
  step->bytes = call.request_bytes();
  engine.writes().Submit(step);
}

}  // namespace

void AddIngestRoutes(engine::Engine& engine, Routes& routes) {
  Route<v1::IngestEventRequest>(routes, [&engine](Call& call, auto request) {
    (new SingleIngest(engine, call, std::move(request)))->Start();
  });
  Route<v1::ClaimPurchaseRequest>(
      routes, [&engine](Call& call, auto request) { HandleClaim(engine, call, std::move(request)); });
  Route<v1::BatchIngestEventsRequest>(routes, [&engine](Call& call, auto request) {
    const absl::Status fits =
        rules::CheckRange("the number of events", request->events_size(), 0, limits::kBatch);
    fits.ok() ? (new BatchIngest(engine, call, std::move(request)))->Start() : call.End(fits);
  });
}

}  // namespace entitled::rpc
