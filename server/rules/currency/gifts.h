#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Moves paid units to another account, where they are free units. So they can't be passed on again or turned
// into earnings, and a refund never has to follow them more than one step.
absl::StatusOr<v1::GiftResponse> Gift(Books& books, const v1::GiftRequest& request);

}  // namespace entitled::rules
