#include "storage/postgres/schema.h"

#include <glog/logging.h>
#include <soci/soci.h>

#include <set>
#include <utility>

#include "absl/strings/substitute.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "storage/postgres/migration_steps.h"
#include "storage/postgres/session.h"

namespace entitled::storage {
namespace {

using Phase = MigrationStep::Phase;

// Calls queue up behind a step that waits for a lock, so it waits only briefly, and then leaves them time.
constexpr int kBriefLockWaitMs = 250;
constexpr absl::Duration kPauseBetweenTries = absl::Seconds(1);
// Autovacuum gives up a table only to one who has waited a second for it, so every third try waits this long.
constexpr int kLongLockWaitMs = 1200;
constexpr absl::Duration kMigrationPoll = absl::Milliseconds(50);

// A step may take as long as its tables need. It may also read them whole, but still prefers an index: a
// column that was just added has no statistics, and the plan that PostgreSQL would guess could lengthen the
// pause.
constexpr const char* kMigrationSettings =
    "SET statement_timeout = 0; SET enable_sort = on; SET enable_hashjoin = on";

constexpr const char* kCreateProgressTables = R"sql(
  CREATE TABLE IF NOT EXISTS schema_migrations (
    version integer PRIMARY KEY, apply_time timestamptz NOT NULL DEFAULT now());
  CREATE TABLE IF NOT EXISTS schema_steps (
    version integer, name text, apply_time timestamptz NOT NULL DEFAULT now(), PRIMARY KEY (version, name)))sql";

SessionOptions MigrationSession(const MigrationOptions& options) {
  return {.url = options.url,
          .application_name = "entitled-migration",
          .patience = absl::InfiniteDuration(),
          .should_give_up = options.should_stop};
}

template <typename T>
T ValueOf(soci::session& sql, const std::string& query) {
  T value{};
  sql << query, soci::into(value);
  return value;
}

bool TableExists(soci::session& sql, const std::string& name) {
  return ValueOf<int>(sql, "SELECT count(to_regclass('" + name + "'))") > 0;
}

class Migrator {
 public:
  explicit Migrator(const MigrationOptions& options)
      : options_(options), session_(MigrationSession(options)) {}

  absl::Status Run() {
    RETURN_IF_ERROR(CheckSettings());
    ASSIGN_OR_RETURN(std::vector<MigrationStep> steps, StepsToDo());
    if (steps.empty()) return absl::OkStatus();
    RETURN_IF_ERROR(AwaitTurn());
    ASSIGN_OR_RETURN(steps, StepsToDo());
    RETURN_IF_ERROR(session_.RunScript(absl::StrCat(kMigrationSettings, ";", kCreateProgressTables)));
    for (const MigrationStep& step : steps) {
      LOG(INFO) << "migrating the database to format " << step.format << ": " << step.name;
      const absl::Status status = step.concurrent_index.empty() ? RunInTransaction(step) : BuildIndex(step);
      if (!status.ok())
        return {status.code(),
                absl::StrCat("the migration's step ", step.name, " failed: ", status.message())};
    }
    return absl::OkStatus();
  }

 private:
  absl::Status CheckSettings() {
    std::string encoding;
    RETURN_IF_ERROR(session_.WithSoci([&](soci::session& sql) {
      encoding = ValueOf<std::string>(sql, "SHOW server_encoding");
      LOG_IF(WARNING, ValueOf<std::string>(sql, "SHOW fsync") != "on")
          << "PostgreSQL has fsync off: a power cut can lose commits";
      distributed_ =
          session_.on_citus() &&
          ValueOf<int>(
              sql, "SELECT count(*) FROM pg_dist_partition WHERE logicalrelid = to_regclass('events')") > 0;
    }));
    if (encoding == "UTF8" || encoding == "SQL_ASCII") return absl::OkStatus();
    return absl::FailedPreconditionError(
        absl::StrCat("the database's encoding is ", encoding, "; create it with ENCODING 'UTF8'"));
  }

  absl::StatusOr<std::vector<MigrationStep>> StepsToDo() {
    int format = 0;
    std::set<std::pair<int, std::string>> done;
    // Another program's switch may hold schema_migrations for a moment.
    RETURN_IF_ERROR(session_.RunScript("SET lock_timeout = 0"));
    RETURN_IF_ERROR(session_.WithSoci([&](soci::session& sql) {
      if (TableExists(sql, "schema_migrations"))
        format = ValueOf<int>(sql, "SELECT coalesce(max(version), 0) FROM schema_migrations");
      if (!TableExists(sql, "schema_steps")) return;
      const soci::rowset<soci::row> rows = (sql.prepare << "SELECT version, name FROM schema_steps");
      for (const soci::row& row : rows) done.emplace(row.get<int>(0), row.get<std::string>(1));
    }));
    if (format > std::ssize(options_.migrations)) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the database's schema has format ", format, ", which is newer than this program's format ",
          options_.migrations.size(), "; run a newer entitled"));
    }
    std::vector<MigrationStep> steps;
    for (MigrationStep& step : SplitIntoSteps(options_.migrations)) {
      // Format 1 recorded no steps, but a recorded format implies every step up to its switch.
      if (done.contains({step.format, step.name}) || (step.format <= format && step.phase != Phase::kFinish))
        continue;
      if (options_.prepare_only && step.phase == Phase::kSwitch) break;
      steps.push_back(std::move(step));
    }
    return steps;
  }

  // The lock goes with the session. It is polled for, because a statement that waited for it would hold up
  // the CREATE INDEX CONCURRENTLY of the program that has it.
  absl::Status AwaitTurn() {
    for (int tries = 0;; ++tries) {
      bool locked = false;
      RETURN_IF_ERROR(session_.WithSoci([&](soci::session& sql) {
        locked = ValueOf<int>(sql, "SELECT CAST(pg_try_advisory_lock(7308907236460356965) AS int)") != 0;
      }));
      if (locked) return absl::OkStatus();
      LOG_IF(INFO, tries == 0) << "waiting for another program's migration";
      absl::SleepFor(kMigrationPoll);
    }
  }

  static std::string RecordSql(const MigrationStep& step) {
    return absl::Substitute("INSERT INTO schema_steps (version, name) VALUES ($0, '$1');", step.format,
                            step.name);
  }

  absl::Status TryInTransaction(const MigrationStep& step, int lock_wait_ms) {
    // A program that freezes here must not keep its locks for long.
    RETURN_IF_ERROR(session_.RunScript(
        absl::StrCat("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'; SET LOCAL lock_timeout = ",
                     lock_wait_ms)));
    // Citus needs one connection to each worker to see a new function or type in the same transaction.
    if (distributed_)
      RETURN_IF_ERROR(session_.RunScript("SET LOCAL citus.multi_shard_modify_mode = sequential"));
    if (step.phase == Phase::kSwitch) {
      // Every write reads schema_migrations and keeps that lock until it commits. So once this lock is
      // granted, the older replicas' writes have all ended, and their later ones will see the new format.
      RETURN_IF_ERROR(session_.RunScript(absl::Substitute(
          "LOCK TABLE schema_migrations; INSERT INTO schema_migrations (version) VALUES ($0)", step.format)));
    }
    // One at a time, because Citus passes the whole text of a DDL message on to its workers.
    for (const std::string& statement : SplitIntoStatements(step.sql))
      RETURN_IF_ERROR(session_.RunScript(statement));
    if (distributed_) RETURN_IF_ERROR(session_.RunScript(CitusSql()));
    return session_.RunScript(RecordSql(step) + "COMMIT");
  }

  absl::Status RunInTransaction(const MigrationStep& step) {
    const bool others_serve = step.phase != Phase::kFinish;
    for (int tries = 1;; ++tries) {
      const int lock_wait = others_serve && tries % 3 != 0 ? kBriefLockWaitMs : kLongLockWaitMs;
      absl::Status status = TryInTransaction(step, lock_wait);
      if (!IsLockTimeout(status) && !IsDeadlock(status)) return status;
      RETURN_IF_ERROR(session_.RunScript("ROLLBACK"));
      LOG_IF(WARNING, tries % 10 == 1)
          << "the step " << step.name << " needs a table that another transaction "
          << "holds, such as a backup or a long query; it will keep trying";
      if (others_serve) absl::SleepFor(kPauseBetweenTries);
    }
  }

  // Its waits hold up no reads or writes, so they have no limit. A build that was cut short leaves an invalid
  // index behind, which is dropped first.
  absl::Status BuildIndex(const MigrationStep& step) {
    RETURN_IF_ERROR(session_.RunScript("DROP INDEX CONCURRENTLY IF EXISTS " + step.concurrent_index));
    RETURN_IF_ERROR(session_.RunScript(step.sql));
    return session_.RunScript(RecordSql(step));
  }

  const MigrationOptions& options_;
  Session session_;
  bool distributed_ = false;
};

}  // namespace

int64_t ProgramFormat() {
  static const int64_t format = std::ssize(Migrations());
  return format;
}

absl::Status Migrate(const MigrationOptions& options) { return Migrator(options).Run(); }

absl::Status Distribute(const std::string& url) {
  Session session(MigrationSession({.url = url}));
  RETURN_IF_ERROR(session.Connect());
  if (!session.on_citus()) {
    return absl::FailedPreconditionError(
        "this database has no Citus; run CREATE EXTENSION citus and add its workers");
  }
  RETURN_IF_ERROR(session.RunScript(absl::StrCat(kMigrationSettings, "; SET lock_timeout = 0")));
  return session.RunScript(CitusSql());
}

}  // namespace entitled::storage
