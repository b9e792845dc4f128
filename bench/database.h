#pragma once

#include <libpq-fe.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace entitled::bench {

// A connection straight to PostgreSQL, whose commits are as durable as the service's.
class Database {
 public:
  // Running totals of bytes. The difference between two readings is the cost of the work in between.
  struct Usage {
    double wal = 0;
    double disk = 0;
  };

  static absl::StatusOr<Database> Open(const std::string& url);

  // Runs SQL, and returns the first value of its last result, if it has one.
  absl::StatusOr<std::string> Query(const std::string& sql) const;
  absl::StatusOr<Usage> ReadUsage() const;

  PGconn* connection() const { return connection_.get(); }
  // Why the last operation failed.
  absl::Status LastError() const;

 private:
  explicit Database(PGconn* connection) : connection_(connection, PQfinish) {}

  std::shared_ptr<PGconn> connection_;
};

struct ClearResult {
  void operator()(PGresult* result) const { PQclear(result); }
};
using QueryResult = std::unique_ptr<PGresult, ClearResult>;

inline bool Succeeded(const QueryResult& result) {
  return PQresultStatus(result.get()) == PGRES_COMMAND_OK || PQresultStatus(result.get()) == PGRES_TUPLES_OK;
}

}  // namespace entitled::bench
