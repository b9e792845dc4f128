#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

absl::StatusOr<v1::GrantResponse> GrantCurrency(Books& books, const v1::GrantRequest& request);

// One request of a BatchGrant. Returns APPLIED or DUPLICATE, or an error that says why it is refused.
absl::StatusOr<v1::Outcome> GrantInBatch(Books& books, const v1::GrantRequest& request, bool validate_only);

absl::StatusOr<v1::ReverseGrantResponse> ReverseGrant(Books& books, const v1::ReverseGrantRequest& request);

absl::StatusOr<v1::ForgiveDebtResponse> ForgiveDebt(Books& books, const v1::ForgiveDebtRequest& request);

}  // namespace entitled::rules
