#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "entitled/v1/payout_service.pb.h"
#include "server/rules/books.h"
#include "server/rules/purchases/grant.h"

namespace entitled::rules {

// Whether every creator's total stays within the limit if a transaction's shares go from `was` to `due`.
bool SharesFit(Books& books, const Transaction& transaction, const std::vector<Share>& was,
               const std::vector<Share>& due);

// Posts the difference to the creators' earnings.
void PostShares(Books& books, const Transaction& transaction, const std::vector<Share>& was,
                const std::vector<Share>& due);

absl::StatusOr<v1::RecordPayoutResponse> RecordPayout(Books& books, const v1::RecordPayoutRequest& request);
absl::StatusOr<v1::GetEarningsResponse> GetEarnings(Books& books, const v1::GetEarningsRequest& request);

}  // namespace entitled::rules
