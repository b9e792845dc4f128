#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

// The requests that move currency inside the game.
namespace entitled::rules {

absl::StatusOr<v1::SpendResponse> Spend(Books& books, const v1::SpendRequest& request);
absl::StatusOr<v1::GrantResponse> GrantCurrency(Books& books, const v1::GrantRequest& request);
absl::StatusOr<v1::ExchangeResponse> Exchange(Books& books, const v1::ExchangeRequest& request);
absl::StatusOr<v1::ReverseSpendResponse> ReverseSpend(Books& books, const v1::ReverseSpendRequest& request);
absl::StatusOr<v1::ForgiveDebtResponse> ForgiveDebt(Books& books, const v1::ForgiveDebtRequest& request);

// The refusal of a request that would take a balance past its limit.
absl::Status BalanceLimit(absl::string_view currency);

}  // namespace entitled::rules
