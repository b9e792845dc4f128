#include "storage/postgres/schema.h"

#include <glog/logging.h>
#include <soci/soci.h>

#include "common/status.h"
#include "storage/postgres/embedded_sql.h"

namespace entitled::storage {
namespace {

// A transaction that may take as long as its tables need.
absl::Status ChangeSchema(Session& session, absl::FunctionRef<absl::Status(soci::session&)> change) {
  absl::Status status;
  RETURN_IF_ERROR(session.WithSoci([&](soci::session& sql) {
    soci::transaction transaction(sql);
    sql << "SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0; SET LOCAL enable_seqscan = on;"
           "SET LOCAL enable_sort = on; SET LOCAL enable_hashjoin = on";
    // Before the first migration there is no table to lock.
    sql << "SELECT pg_advisory_xact_lock(7308907236460356964)";
    status = change(sql);
    if (status.ok()) transaction.commit();
  }));
  return status;
}

std::string Setting(soci::session& sql, const std::string& name) {
  std::string value;
  sql << "SELECT current_setting(:name)", soci::use(name), soci::into(value);
  return value;
}

}  // namespace

absl::Status Migrate(Session& session) {
  return ChangeSchema(session, [](soci::session& sql) {
    if (const std::string encoding = Setting(sql, "server_encoding");
        encoding != "UTF8" && encoding != "SQL_ASCII") {
      return absl::FailedPreconditionError(
          absl::StrCat("the database's encoding is ", encoding, "; create it with ENCODING 'UTF8'"));
    }
    LOG_IF(WARNING, Setting(sql, "fsync") != "on")
        << "PostgreSQL has fsync off: a power cut can lose commits";
    sql << "CREATE TABLE IF NOT EXISTS schema_migrations "
           "(version integer PRIMARY KEY, apply_time timestamptz NOT NULL DEFAULT now())";
    int version = 0;
    sql << "SELECT coalesce(max(version), 0) FROM schema_migrations", soci::into(version);
    const std::vector<const char*> migrations = Migrations();
    if (version > std::ssize(migrations)) {
      return absl::FailedPreconditionError(absl::StrCat("the database's schema has format ", version,
                                                        ", which is newer than this program's format ",
                                                        migrations.size(), "; run a newer entitled"));
    }
    while (version < std::ssize(migrations)) {
      sql << migrations[static_cast<size_t>(version++)];
      sql << "INSERT INTO schema_migrations (version) VALUES (:version)", soci::use(version);
      LOG(INFO) << "migrating the database to format " << version;
    }
    return absl::OkStatus();
  });
}

absl::Status Distribute(Session& session) {
  return ChangeSchema(session, [&](soci::session& sql) {
    if (!session.on_citus()) {
      return absl::FailedPreconditionError(
          "this database has no Citus; run CREATE EXTENSION citus and add its workers");
    }
    sql << CitusSql();
    return absl::OkStatus();
  });
}

}  // namespace entitled::storage
