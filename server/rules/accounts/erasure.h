#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Must run alone in its batch. The account's row stays as a tombstone under its key, so that later events
// keep the totals right without bringing the id back.
absl::StatusOr<v1::EraseAccountResponse> EraseAccount(Books& books, const v1::EraseAccountRequest& request);

// Puts an alias in place of each creator that is erased.
void AliasErasedCreators(Books& books, v1::Catalog& catalog);

}  // namespace entitled::rules
