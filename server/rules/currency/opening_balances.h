#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Adds one row of ImportBalances to its account, unless that account and currency have had one. Returns
// APPLIED or DUPLICATE, or an error that says why it is refused.
absl::StatusOr<v1::Outcome> ImportBalance(Books& books, v1::Environment environment,
                                          const v1::OpeningBalance& row, bool validate_only);

}  // namespace entitled::rules
