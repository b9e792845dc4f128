#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/event.pb.h"
#include "server/rules/records.h"

namespace entitled::rules {

// A well-formed event, with the ids that its row holds only as keys. It points into the message.
struct Delivery {
  Event event;
  absl::string_view purchase_id;
  absl::string_view account_id;
};

// INVALID_ARGUMENT if the event is malformed.
absl::StatusOr<Delivery> ReadEvent(const v1::StoreEvent& message, Instant now);

// The key of the transaction that an event is about.
TransactionKey TransactionKeyOf(const Event& event, absl::string_view purchase_id);

}  // namespace entitled::rules
