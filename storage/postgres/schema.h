#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "storage/postgres/embedded_sql.h"

namespace entitled::storage {

// The format that this program reads and writes.
int64_t ProgramFormat();

// The reason of the UNAVAILABLE that every load gives once the database has another format.
inline constexpr const char* kWrongFormatReason = "REPLICA_OUTDATED";

struct MigrationOptions {
  std::string url;
  // Runs only the steps that the release now serving can live with.
  bool prepare_only = false;
  // Once this holds, the migration ends with an error. A later one goes on from there.
  std::function<bool()> should_stop = [] { return false; };
  std::vector<const char*> migrations = Migrations();
};

// Brings the database to the last format of the migrations, one step at a time. A step that can't get its
// locks soon lets go and tries again, for as long as it takes. Programs that start together take turns. A
// database that is up to date is only read, and one with a newer format is FAILED_PRECONDITION.
absl::Status Migrate(const MigrationOptions& options);

// Spreads the tables over the Citus cluster whose coordinator is at `url`.
absl::Status Distribute(const std::string& url);

}  // namespace entitled::storage
