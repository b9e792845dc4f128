#include "storage/repository.h"

#include "absl/strings/match.h"
#include "common/status.h"
#include "storage/tables/loads.h"
#include "storage/tables/writes.h"

namespace entitled::storage {
namespace {

// A replica that froze while it held locks would stop all the others. PostgreSQL's own timeouts miss one
// that froze in the middle of a pipeline. Ending a session can only roll its transaction back.
constexpr const char* kEndStalledWriters = R"sql(
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user AND application_name = $1
    AND xact_start IS NOT NULL AND wait_event IN ('ClientRead', 'ClientWrite')
    AND state_change < now() - interval '2.5 seconds')sql";

}  // namespace

absl::Status Repository::Load(WorkingSet& set) { return session_.Run(LoadStatements(set)); }

absl::Status Repository::Save(WorkingSet& set) {
  RETURN_IF_ERROR(set.CheckChanges());
  if (std::exchange(names_generation_, session_.generation()) != session_.generation()) names_in_use_.clear();
  std::erase_if(set.effects.names_in_use, [&](const auto& name) { return names_in_use_.contains(name); });
  std::vector<Statement> statements = WriteStatements(set);
  if (statements.empty()) return absl::OkStatus();
  if (!in_transaction_) PrependBegin(statements);
  statements.push_back({"COMMIT"});
  RETURN_IF_ERROR(RunLocking(statements));
  names_in_use_.merge(set.effects.names_in_use);
  return absl::OkStatus();
}

absl::Status Repository::LockRowsOf(WorkingSet& lost) {
  std::vector<Statement> statements = LockStatements(lost);
  PrependBegin(statements);
  in_transaction_ = true;
  return RunLocking(statements);
}

// Citus locks shards and rows in an order of its own, and takes seconds to see a deadlock between nodes. It
// lets only one transaction at a time update many shards of a table anyway, so writers take turns from the
// start.
void Repository::PrependBegin(std::vector<Statement>& statements) const {
  if (session_.on_citus()) statements.insert(statements.begin(), {"SELECT FROM head WHERE one FOR UPDATE"});
  statements.insert(statements.begin(), {"BEGIN"});
}

absl::Status Repository::RunLocking(const std::vector<Statement>& statements) {
  absl::Status status = session_.Run(statements);
  if (IsLockTimeout(status)) {
    End();
    session_.Run({{kEndStalledWriters, {Parameter::Of(std::string(kWriterApplicationName))}}}).IgnoreError();
  }
  // Citus drops the code of a worker's error in an insert, so a lost race looks like anything else.
  if (session_.on_citus() && absl::StartsWith(status.message(), "XX000"))
    return absl::AbortedError(status.message());
  return status;
}

absl::Status Repository::BeginSnapshot() {
  in_transaction_ = true;
  return session_.Run({{"BEGIN ISOLATION LEVEL REPEATABLE READ"}});
}

void Repository::End() {
  session_.EndWork();
  in_transaction_ = false;
}

}  // namespace entitled::storage
