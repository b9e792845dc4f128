#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "client/client.h"
#include "edge/base/events.h"
#include "edge/relay/batcher.h"

namespace entitled::edge {

// The error for a failed call to the service. The cause goes to the log alone, because it may describe the
// inside of the network.
absl::Status ServiceUnavailable(const absl::Status& cause);

// Takes one store's events to the service. Whatever goes wrong there, even a missing role, is UNAVAILABLE
// here, so that the store tries again. Thread-safe and cheap to copy.
class ServiceLink {
 public:
  // `label` names the store in metrics. OwedSince is never later than `undelivered_since`.
  ServiceLink(Client client, const char* label, absl::Time undelivered_since)
      : client_(std::move(client)),
        label_(label),
        undelivered_since_(undelivered_since),
        batcher_(std::make_shared<Batcher>(client_)) {}

  absl::StatusOr<v1::CheckEventResponse> Check(v1::Store store, const std::string& app_id,
                                               const std::string& event_id) const;

  // A payment that the edge digs up by itself may be granted only if it started at this time or later: an
  // earlier system may have delivered the others. It is when the ledger began, or the start of the first
  // payment that the ledger has of these purchases, if that is earlier. With a cutover there is no limit,
  // because the service then tells old payments from new ones itself. Empty ids are ignored.
  absl::StatusOr<absl::Time> OwedSince(v1::Store store = v1::STORE_UNSPECIFIED,
                                       v1::Environment environment = v1::ENVIRONMENT_UNSPECIFIED,
                                       const std::vector<std::string>& purchase_ids = {}) const;

  // Commits an event, and does not wait. One that the service refuses is kept as a notice, since no retry
  // could mend it.
  void Send(v1::StoreEvent event, OutcomeCallback done) const;

  // Commits one message's events in order, and waits. Give the message's own id to the last event: then the
  // message counts as known only once all its events are stored.
  absl::StatusOr<v1::Outcome> Deliver(Events events) const;

 private:
  Client client_;
  const char* label_;
  absl::Time undelivered_since_;
  std::shared_ptr<Batcher> batcher_;
};

}  // namespace entitled::edge
