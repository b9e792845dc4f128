#pragma once

#include <memory>
#include <string>
#include <utility>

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
  // `label` names the store in metrics.
  ServiceLink(Client client, const char* label)
      : client_(std::move(client)), label_(label), batcher_(std::make_shared<Batcher>(client_)) {}

  absl::StatusOr<v1::CheckEventResponse> Check(v1::Store store, const std::string& app_id,
                                               const std::string& event_id) const;

  // Commits an event, and does not wait. One that the service refuses is kept as a notice, since no retry
  // could mend it.
  void Send(v1::StoreEvent event, OutcomeCallback done) const;

  // Commits one message's events in order, and waits. Give the message's own id to the last event: then the
  // message counts as known only once all its events are stored.
  absl::StatusOr<v1::Outcome> Deliver(Events events) const;

 private:
  Client client_;
  const char* label_;
  std::shared_ptr<Batcher> batcher_;
};

}  // namespace entitled::edge
