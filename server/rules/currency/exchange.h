#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Sells a catalog product for currency.
absl::StatusOr<v1::ExchangeResponse> Exchange(Books& books, const v1::ExchangeRequest& request);

// Takes back the product that a request gave, if it was an exchange.
void TakeBackProduct(Books& books, Account& account, const Request& exchange);

}  // namespace entitled::rules
