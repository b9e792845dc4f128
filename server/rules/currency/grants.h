#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

absl::StatusOr<v1::GrantResponse> GrantCurrency(Books& books, const v1::GrantRequest& request);
absl::StatusOr<v1::ForgiveDebtResponse> ForgiveDebt(Books& books, const v1::ForgiveDebtRequest& request);

}  // namespace entitled::rules
