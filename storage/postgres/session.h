#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "storage/postgres/wire.h"

struct pg_conn;
struct pg_result;
namespace soci {
class session;
}

namespace entitled::storage {

// The columns of one result row, in binary. NULL is empty.
class ResultRow {
 public:
  ResultRow(const pg_result* result, int row) : result_(result), row_(row) {}
  absl::string_view Next();

 private:
  const pg_result* result_;
  int row_;
  int column_ = 0;
};

struct Statement {
  std::string sql;
  std::vector<Parameter> parameters;
  std::function<void(ResultRow&)> on_row;
};

struct SessionOptions {
  std::string url;
  std::string application_name = "entitled";
  // How long the database may say nothing while an answer is due.
  absl::Duration patience = absl::Seconds(30);
  // A plan made on a table of a row or two may scan it whole, and PostgreSQL keeps it until the next ANALYZE.
  // So plans are made again each time statements have taken this long, which a bad plan brings about soon.
  absl::Duration plan_lifetime = absl::Seconds(2);
  // Optional. While it is false, the session gives up instead of connecting or waiting.
  const std::atomic<bool>* database_is_up = nullptr;
};

// One connection, made when it is first needed and again after it breaks. Not thread-safe. Errors are
// ABORTED for a race with another transaction, UNAVAILABLE when the database is away or the outcome of a
// commit is unknown, and otherwise INTERNAL. They never quote a row.
class Session {
 public:
  explicit Session(SessionOptions options);
  ~Session();

  // The others do this if they need to.
  absl::Status Connect();

  // Sends the statements in one round trip, and stops at the first that fails.
  absl::Status Run(const std::vector<Statement>& statements);

  // For statements off the hot path. SOCI's exceptions end here.
  absl::Status WithSoci(absl::FunctionRef<void(soci::session&)> work);

  // Call it after each piece of work. It rolls back any open transaction, and drops plans that are due.
  void EndWork();

  // Goes up with each new connection, which may be to a database restored from a backup.
  int64_t generation() const { return generation_; }
  bool connected() const { return session_ != nullptr; }
  // Whether the database had Citus when the last connection was made.
  bool on_citus() const { return on_citus_; }

 private:
  absl::Status Prepare(const std::vector<Statement>& statements);
  absl::Status Finish(size_t count, absl::FunctionRef<void(size_t, const pg_result*)> on_success);
  absl::Status AwaitResult();
  absl::Status Disconnect(absl::string_view why);

  const SessionOptions options_;
  std::unique_ptr<soci::session> session_;
  pg_conn* connection_ = nullptr;
  absl::flat_hash_map<std::string, std::string> prepared_;
  absl::Duration time_on_plans_;
  int64_t generation_ = 0;
  bool on_citus_ = false;
};

// Whether Run failed because it waited too long for a lock.
bool IsLockTimeout(const absl::Status& status);

}  // namespace entitled::storage
