#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Must run alone in its batch.
absl::StatusOr<v1::MergeAccountsResponse> MergeAccounts(Books& books,
                                                        const v1::MergeAccountsRequest& request);

// Refuses to join two accounts if a balance would pass its limit. `target` may be null.
absl::Status CheckBalancesFit(const Account& guest, const Account* target);

// Moves all that a guest has, once its merged_into is set. It too must run alone in its batch.
void MoveAccount(Books& books, Account& guest, Account& target);

}  // namespace entitled::rules
