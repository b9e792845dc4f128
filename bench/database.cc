#include "bench/database.h"

#include "absl/strings/ascii.h"
#include "common/status.h"

namespace entitled::bench {

absl::StatusOr<Database> Database::Open(const std::string& url) {
  Database database(PQconnectdb(url.c_str()));
  if (PQstatus(database.connection()) != CONNECTION_OK) return database.LastError();
  RETURN_IF_ERROR(
      database
          .Query("SET client_min_messages = warning; SELECT set_config('synchronous_commit', 'on', false) "
                 "WHERE current_setting('synchronous_commit') = 'off'")
          .status());
  return database;
}

absl::StatusOr<std::string> Database::Query(const std::string& sql) const {
  const QueryResult result(PQexec(connection(), sql.c_str()));
  if (!Succeeded(result)) return LastError();
  return PQntuples(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : "";
}

absl::StatusOr<Database::Usage> Database::ReadUsage() const {
  ASSIGN_OR_RETURN(const std::string wal, Query("SELECT pg_current_wal_insert_lsn() - '0/0'"));
  ASSIGN_OR_RETURN(const std::string disk, Query("SELECT pg_database_size(current_database())"));
  return Usage{std::stod(wal), std::stod(disk)};
}

absl::Status Database::LastError() const {
  return absl::UnavailableError(
      absl::StrCat("--database: ", absl::StripAsciiWhitespace(PQerrorMessage(connection()))));
}

}  // namespace entitled::bench
