#pragma once

#include "absl/status/status.h"
#include "storage/postgres/session.h"

namespace entitled::storage {

// Brings the database to this program's format, in one transaction. Replicas that start together take
// turns. A newer format is FAILED_PRECONDITION.
absl::Status Migrate(Session& session);

// Spreads the tables over the Citus cluster whose coordinator this is.
absl::Status Distribute(Session& session);

}  // namespace entitled::storage
