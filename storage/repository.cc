#include "storage/repository.h"

#include <glog/logging.h>

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "storage/tables/loads.h"
#include "storage/tables/writes.h"

namespace entitled::storage {
namespace {

// Writers in a transaction whose client has sent nothing for a while. One that is computing would have sent a
// heartbeat. PostgreSQL's own timeouts miss a client that froze in the middle of a pipeline.
constexpr const char* kSilentWriters = R"sql(
  FROM pg_stat_activity
  WHERE datname = current_database() AND usename = current_user AND application_name = $1
    AND xact_start IS NOT NULL AND wait_event IN ('ClientRead', 'ClientWrite')
    AND state_change < now() - interval '2.5 seconds')sql";

constexpr absl::Duration kSecondLookDelay = absl::Milliseconds(200);

constexpr const char* kWaitLongerForLocks = "SET LOCAL lock_timeout = 1500";
constexpr const char* kMarkColumns = " pg_postmaster_start_time(), write_count ";

auto ReadMarkInto(StandbyWatermark::Mark& mark) {
  return [&mark](ResultRow& row) {
    row.Read(mark.server_start);
    row.Read(mark.write_count);
  };
}

}  // namespace

absl::Status Repository::Load(WorkingSet& set) {
  RETURN_IF_ERROR(session_.Connect());
  // A ctid does not tell Citus which shard to go to.
  return session_.Run(LoadStatements(set, /*with_ctids=*/!session_.on_citus()));
}

absl::Status Repository::Save(WorkingSet& set) {
  RETURN_IF_ERROR(set.CheckChanges());
  if (std::exchange(names_generation_, session_.generation()) != session_.generation()) names_in_use_.clear();
  std::erase_if(set.effects.names_in_use, [&](const auto& name) { return names_in_use_.contains(name); });
  std::vector<Statement> statements = WriteStatements(set);
  if (statements.empty()) return set.head.has_standby ? AwaitStandby() : absl::OkStatus();
  if (!in_transaction_) PrependBegin(statements);
  StandbyWatermark::Mark reached;
  if (set.head.has_standby)
    statements.push_back(
        {absl::StrCat("SELECT", kMarkColumns, "FROM ledger_head WHERE one"), {}, ReadMarkInto(reached)});
  RETURN_IF_ERROR(Commit(std::move(statements), reached));
  names_in_use_.merge(set.effects.names_in_use);
  return absl::OkStatus();
}

// A commit can be seen before the standby has it if the primary restarted, or if its wait was cancelled. Only
// a later commit waits for the standby, so this makes one, unless nothing was written since the watermark.
absl::Status Repository::AwaitStandby() {
  const StandbyWatermark::Mark known = standby_->Get();
  StandbyWatermark::Mark reached;
  std::vector<Statement> statements;
  if (!in_transaction_) statements = {{"BEGIN"}, {kWaitLongerForLocks}};
  statements.push_back({absl::StrCat("UPDATE ledger_head SET write_count = write_count WHERE one AND "
                                     "(pg_postmaster_start_time() <> $1 OR write_count > $2) RETURNING",
                                     kMarkColumns),
                        {Parameter::Of(known.server_start), Parameter::Of(known.write_count)},
                        ReadMarkInto(reached)});
  return Commit(std::move(statements), reached);
}

// The statements may fill in `reached`.
absl::Status Repository::Commit(std::vector<Statement> statements, const StandbyWatermark::Mark& reached) {
  statements.push_back({"COMMIT"});
  RETURN_IF_ERROR(RunLocking(statements));
  if (reached.server_start) standby_->Raise(reached);
  return absl::OkStatus();
}

absl::Status Repository::LockRowsOf(WorkingSet& lost) {
  std::vector<Statement> statements = LockStatements(lost);
  PrependBegin(statements);
  in_transaction_ = true;
  RETURN_IF_ERROR(RunLocking(statements));
  session_.StartHeartbeat();
  return absl::OkStatus();
}

absl::StatusOr<std::set<Digest>> Repository::FindLockedRows(WorkingSet& set) {
  std::set<Digest> locked;
  if (session_.on_citus()) return locked;
  std::vector<Statement> statements = FindLockedStatements(set, locked);
  statements.insert(statements.begin(), {"BEGIN"});
  const absl::Status status = session_.Run(statements);
  End();
  RETURN_IF_ERROR(status);
  return locked;
}

// Citus locks shards and rows in an order of its own, and takes seconds to see a deadlock between nodes. It
// lets only one transaction at a time update many shards of a table anyway, so writers take turns from the
// start.
void Repository::PrependBegin(std::vector<Statement>& statements) const {
  std::vector<Statement> begin = {{"BEGIN"}};
  if (patient_ || session_.on_citus()) begin.push_back({kWaitLongerForLocks});
  if (session_.on_citus()) begin.push_back({"SELECT FROM ledger_head WHERE one FOR UPDATE"});
  statements.insert(statements.begin(), begin.begin(), begin.end());
}

absl::Status Repository::RunLocking(const std::vector<Statement>& statements) {
  absl::Status status = session_.Run(statements);
  if (IsLockTimeout(status)) {
    End();
    const absl::Status ended = EndFrozenWriters();
    LOG_IF(WARNING, !ended.ok()) << "cannot look for a frozen replica: " << ended;
  }
  // Citus drops the code of a worker's error in an insert, so a lost race looks like anything else.
  if (session_.on_citus() && absl::StartsWith(status.message(), "XX000"))
    return absl::AbortedError(status.message());
  return status;
}

// A replica that froze while it held locks would stop all the others. Ending its session can only roll its
// transaction back. A healthy writer also looks silent for an instant after a long statement, so only one
// that hasn't moved at a second look is ended.
absl::Status Repository::EndFrozenWriters() {
  const Parameter name = Parameter::Of(std::string(kWriterApplicationName));
  std::vector<Statement> endings;
  RETURN_IF_ERROR(session_.Run(
      {{absl::StrCat("SELECT pid::bigint, state_change", kSilentWriters), {name}, [&](ResultRow& row) {
          int64_t process = 0;
          Instant last_heard;
          row.Read(process);
          row.Read(last_heard);
          endings.push_back(
              {absl::StrCat("SELECT pg_terminate_backend(pid)", kSilentWriters,
                            " AND pid = $2 AND state_change = $3"),
               {name, Parameter::Of(process), Parameter::Of(last_heard)},
               [](ResultRow& /*row*/) { LOG(WARNING) << "ended a frozen replica's transaction"; }});
        }}}));
  if (endings.empty()) return absl::OkStatus();
  absl::SleepFor(kSecondLookDelay);
  return session_.Run(endings);
}

absl::Status Repository::BeginSnapshot() {
  in_transaction_ = true;
  RETURN_IF_ERROR(session_.Run({{"BEGIN ISOLATION LEVEL REPEATABLE READ"}}));
  session_.StartHeartbeat();
  return absl::OkStatus();
}

void Repository::End() {
  session_.EndWork();
  in_transaction_ = false;
}

}  // namespace entitled::storage
