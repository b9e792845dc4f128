#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "storage/private_postgres/process.h"

namespace entitled::storage {

// The folder of PostgreSQL's programs in Debian's packages, for a major version or, given none, the newest.
absl::StatusOr<std::string> PostgresPrograms(const std::string& major_version = "");

// Who to run them as. PostgreSQL refuses to be root, so root gets the package's user, and others nothing.
absl::StatusOr<std::optional<User>> PostgresUser();

}  // namespace entitled::storage
