#include "edge/relay/service_link.h"

#include <glog/logging.h>

#include <algorithm>
#include <future>

#include "absl/strings/escaping.h"
#include "absl/time/clock.h"
#include "common/proto_time.h"
#include "edge/base/crypto.h"
#include "edge/base/metrics.h"

namespace entitled::edge {
namespace {

// A record of an event that the service refused. It has another id than the event, so that a later release
// can still apply the event from the store's history.
v1::StoreEvent UnusableNotice(const v1::StoreEvent& event) {
  v1::StoreEvent notice;
  notice.set_store(event.store());
  notice.set_environment(event.environment());
  notice.set_app_id(event.app_id());
  notice.set_event_id("unusable:" + Fingerprint(event.event_id()));
  *notice.mutable_event_time() = ToProto(absl::Now());
  notice.set_type(v1::StoreEvent::NOTICE);
  notice.set_store_type("UNUSABLE");
  notice.set_purchase_id(IfUsable(event.purchase_id(), limits::kPurchaseIdBytes));
  notice.set_account_id(event.account_id());
  notice.set_raw_payload(event.raw_payload());
  return notice;
}

}  // namespace

absl::Status ServiceUnavailable(const absl::Status& cause) {
  LOG_EVERY_T(WARNING, 1) << "the service failed: " << absl::CEscape(cause.ToString());
  return Error(absl::StatusCode::kUnavailable, "SERVICE_UNAVAILABLE", "send it again later");
}

absl::StatusOr<v1::CheckEventResponse> ServiceLink::Check(v1::Store store, const std::string& app_id,
                                                          const std::string& event_id) const {
  v1::CheckEventRequest request;
  request.set_store(store);
  request.set_app_id(app_id);
  request.set_event_id(event_id);
  absl::StatusOr<v1::CheckEventResponse> response = client_.CheckEvent(std::move(request));
  return response.ok() ? response : ServiceUnavailable(response.status());
}

absl::StatusOr<absl::Time> ServiceLink::OwedSince(v1::Store store, v1::Environment environment,
                                                  const std::vector<std::string>& purchase_ids) const {
  v1::GetLedgerStartRequest request;
  request.set_store(store);
  request.set_environment(environment);
  for (const std::string& id : purchase_ids) {
    if (!IfUsable(id, limits::kPurchaseIdBytes).empty()) request.add_purchase_ids(id);
  }
  const absl::StatusOr<v1::GetLedgerStartResponse> ledger = client_.GetLedgerStart(std::move(request));
  if (!ledger.ok()) return ServiceUnavailable(ledger.status());
  if (ledger->has_cutover_time()) return absl::InfinitePast();
  const absl::Time time = std::min(FromProto(ledger->start_time()), undelivered_since_);
  return ledger->has_first_transaction_time() ? std::min(time, FromProto(ledger->first_transaction_time()))
                                              : time;
}

void ServiceLink::Send(v1::StoreEvent event, OutcomeCallback done) const {
  auto finish = [done = std::move(done)](const v1::StoreEvent& /*sent*/,
                                         const absl::StatusOr<v1::Outcome>& outcome) {
    done(outcome.ok() ? outcome : ServiceUnavailable(outcome.status()));
  };
  batcher_->Ingest(std::move(event),
                   [&batcher = *batcher_, label = label_, finish = std::move(finish)](
                       const v1::StoreEvent& sent, const absl::StatusOr<v1::Outcome>& outcome) {
                     if (!absl::IsInvalidArgument(outcome.status())) return finish(sent, outcome);
                     v1::StoreEvent notice = UnusableNotice(sent);
                     LOG(ERROR) << "an authentic event is kept as the notice " << notice.event_id() << ": "
                                << absl::CEscape(outcome.status().message());
                     metrics::CountUnusableEvent(label);
                     batcher.Ingest(std::move(notice), finish);
                   });
}

absl::StatusOr<v1::Outcome> ServiceLink::Deliver(Events events) const {
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  for (v1::StoreEvent& event : events) {
    const auto promise = std::make_shared<std::promise<absl::StatusOr<v1::Outcome>>>();
    auto answer = promise->get_future();
    Send(std::move(event), [promise](const auto& sent) { promise->set_value(sent); });
    ASSIGN_OR_RETURN(const v1::Outcome next, answer.get());
    if (outcome != v1::PARKED) outcome = next;
  }
  return outcome;
}

}  // namespace entitled::edge
