#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Must run alone in its batch.
absl::StatusOr<v1::MergeAccountsResponse> MergeAccounts(Books& books,
                                                        const v1::MergeAccountsRequest& request);

}  // namespace entitled::rules
