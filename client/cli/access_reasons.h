#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/session.h"

namespace entitled::cli {

// The account's access to every entitlement of the catalog, each with its reason, since the question is
// usually about one that the player lacks. `owned` has the account's transactions, in order of start_time.
absl::StatusOr<std::vector<v1::Access>> ExplainAccess(Session& session,
                                                      const std::vector<v1::Transaction>& owned);

}  // namespace entitled::cli
