#pragma once

#include <memory>
#include <string>
#include <utility>

#include "client/client.h"
#include "edge/base/events.h"
#include "edge/relay/batcher.h"
#include "entitled/v1/receipt_service.pb.h"

namespace entitled::edge {

// Takes events to the service. Whatever goes wrong there, even a missing role, is UNAVAILABLE here, so that
// the store tries again. Thread-safe and cheap to copy.
class ServiceLink {
 public:
  explicit ServiceLink(Client client)
      : client_(std::move(client)), batcher_(std::make_shared<Batcher>(client_)) {}

  absl::StatusOr<v1::CheckEventResponse> Check(v1::Store store, const std::string& app_id,
                                               const std::string& event_id) const;

  // Commits an event, and does not wait. One that the service refuses is kept as a notice, since no retry
  // could mend it.
  void Send(v1::StoreEvent event, OutcomeCallback done) const;

  // Sends one message's events in turn, so its id, which the last one bears, is known only once all are in.
  absl::StatusOr<v1::Outcome> Deliver(Events events) const;

  // Commits a receipt's events and claims their purchase. A bad account id is INVALID_ARGUMENT.
  absl::StatusOr<v1::SubmitReceiptResponse> Claim(Events events, const std::string& account_id) const;

  const Client& client() const { return client_; }

 private:
  Client client_;
  std::shared_ptr<Batcher> batcher_;
};

}  // namespace entitled::edge
