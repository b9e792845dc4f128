#include <deque>

#include "server/engine/clock.h"
#include "server/rpc/routing.h"
#include "server/rpc/row_batch.h"
#include "server/rules/input.h"
#include "server/rules/purchases/ingest.h"
#include "server/rules/purchases/ownership.h"

namespace entitled::rpc {
namespace {

std::array<Digest, 3> KeysOf(const rules::Delivery& delivery) {
  return {delivery.event.key, delivery.event.purchase, delivery.event.account};
}

// One event on its way through the write queue. It deletes itself.
class SingleIngest final : public engine::Operation {
 public:
  SingleIngest(engine::Engine& engine, Call& call, std::unique_ptr<v1::IngestEventRequest> request)
      : engine_(engine), call_(call), request_(std::move(request)) {}

  void Start() {
    delivery_ = request_->has_event() ? rules::ReadEvent(request_->event(), engine::Now())
                                      : rules::Invalid("event", "is required; set it");
    if (!delivery_.ok()) return Finish(delivery_.status());
    requester = &call_;
    keys = KeysOf(*delivery_);
    bytes = call_.request_bytes();
    engine_.writes().Submit(this);
  }

  void Run(rules::Books& books) override { outcome_ = rules::Ingest(books, *delivery_); }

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
  absl::StatusOr<rules::Delivery> delivery_;
  v1::Outcome outcome_{};
};

void HandleBatch(engine::Engine& engine, Call& call,
                 const std::shared_ptr<v1::BatchIngestEventsRequest>& request) {
  const absl::Status fits =
      rules::CheckRange("the number of events", request->events_size(), 0, limits::kBatch);
  if (!fits.ok()) return call.End(fits);
  RowBatch batch;
  std::vector<absl::StatusOr<rules::Delivery>> deliveries;
  deliveries.reserve(static_cast<size_t>(request->events_size()));
  const Instant now = engine::Now();
  for (const v1::StoreEvent& event : request->events()) {
    const auto& delivery = deliveries.emplace_back(rules::ReadEvent(event, now));
    batch.keys.push_back(delivery.ok() ? KeysOf(*delivery) : std::array<Digest, 3>());
  }
  // The deliveries point into the request.
  batch.run = [request, deliveries = std::move(deliveries)](rules::Books& books, size_t row,
                                                            bool /*is_alone*/) -> RowOutcome {
    if (!deliveries[row].ok()) return deliveries[row].status();
    return rules::Ingest(books, *deliveries[row]);
  };
  batch.reply = [&engine, &call](const std::vector<RowOutcome>& outcomes) {
    v1::BatchIngestEventsResponse response;
    AddResults(outcomes, *response.mutable_results());
    for (const auto& result : response.results()) engine.metrics()->CountEvent(result.outcome());
    call.Reply(response);
  };
  SubmitRows(engine, call, std::move(batch));
}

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
  Route<v1::BatchIngestEventsRequest>(
      routes, [&engine](Call& call, auto request) { HandleBatch(engine, call, std::move(request)); });
}

}  // namespace entitled::rpc
