#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

absl::StatusOr<v1::SpendResponse> Spend(Books& books, const v1::SpendRequest& request);

// Undoes a Spend, an Exchange, a Gift or a Capture.
absl::StatusOr<v1::ReverseSpendResponse> ReverseSpend(Books& books, const v1::ReverseSpendRequest& request);

}  // namespace entitled::rules
