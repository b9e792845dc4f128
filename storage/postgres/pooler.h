#pragma once

#include <string>

#include "absl/status/status.h"

namespace entitled::storage {

// FAILED_PRECONDITION if a pooler at `url` moves its clients between PostgreSQL's sessions, as PgBouncer does
// in transaction mode. The service keeps settings, prepared statements and a lock in its sessions.
absl::Status CheckSessionsAreNotShared(const std::string& url);

}  // namespace entitled::storage
