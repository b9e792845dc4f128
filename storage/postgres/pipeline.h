#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "storage/postgres/result_row.h"
#include "storage/postgres/wire.h"

struct pg_conn;

namespace entitled::storage {

struct Statement {
  std::string sql;
  std::vector<Parameter> parameters;
  std::function<void(ResultRow&)> on_row;
};

// What the statements of one round trip gave, up to the first that failed.
class Results {
 public:
  // Hands each row to its statement's on_row. Returns the first failure, whether in reading a row or in the
  // database.
  absl::Status Deliver(const std::vector<Statement>& statements) const;

  const absl::Status& failure() const { return failure_; }

 private:
  friend class Pipeline;

  std::vector<std::shared_ptr<pg_result>> succeeded_;
  absl::Status failure_;
};

// Talks to the database over a libpq connection that it does not own, without ever blocking for longer than
// its patience. After an UNAVAILABLE the connection must be closed. Not thread-safe.
class Pipeline {
 public:
  // It stops waiting when the database has said nothing for `patience`, or once `should_give_up` holds.
  Pipeline(pg_conn* connection, absl::Duration patience, std::function<bool()> should_give_up);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  // Prepares the statements that are new, and then sends them all in one round trip.
  Results Send(const std::vector<Statement>& statements);

  // Sends SQL text, which may hold several statements and has no parameters.
  absl::Status SendScript(const std::string& sql);

  size_t prepared_count() const { return prepared_.size(); }

 private:
  absl::Status Prepare(const Statement& statement);
  bool Queue(const Statement& statement);
  Results Receive();
  absl::Status AwaitResult();
  absl::Status ConnectionError() const;
  static void OnNotice(void* pipeline, const pg_result* notice);

  pg_conn* const connection_;
  const absl::Duration patience_;
  const std::function<bool()> should_give_up_;
  absl::flat_hash_map<std::string, std::string> prepared_;  // From SQL to name.
  bool standby_wait_cancelled_ = false;
};

}  // namespace entitled::storage
