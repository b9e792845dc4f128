#include "storage/postgres/pipeline.h"

#include <libpq-fe.h>
#include <poll.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "storage/postgres/errors.h"

namespace entitled::storage {
namespace {

absl::string_view FieldOf(const PGresult* result, int code) {
  return absl::NullSafeStringView(PQresultErrorField(result, code));
}

// The detail is left out, since it may quote a row.
absl::Status ErrorOf(const PGresult* result) {
  return FromSqlState(FieldOf(result, PG_DIAG_SQLSTATE), FieldOf(result, PG_DIAG_MESSAGE_PRIMARY));
}

}  // namespace

absl::Status Results::Deliver(const std::vector<Statement>& statements) const {
  for (size_t index = 0; index < succeeded_.size(); ++index) {
    if (!statements[index].on_row) continue;
    for (int i = 0; i < PQntuples(succeeded_[index].get()); ++i) {
      ResultRow row(succeeded_[index].get(), i);
      statements[index].on_row(row);
      if (!row.status().ok()) return row.status();
    }
  }
  return failure_;
}

Pipeline::Pipeline(pg_conn* connection, absl::Duration patience, std::function<bool()> should_give_up)
    : connection_(connection), patience_(patience), should_give_up_(std::move(should_give_up)) {
  PQsetNoticeReceiver(connection_, OnNotice, this);
}

// When a commit's wait for the standby is cancelled, PostgreSQL reports success and adds only a warning. That
// has no code of its own and its text is translated, so it is told by the function that raises it.
void Pipeline::OnNotice(void* pipeline, const pg_result* notice) {
  if (FieldOf(notice, PG_DIAG_SOURCE_FUNCTION) == "SyncRepWaitForLSN")
    static_cast<Pipeline*>(pipeline)->standby_wait_cancelled_ = true;
}

Results Pipeline::Send(const std::vector<Statement>& statements) {
  PQsetnonblocking(connection_, 1);
  PQenterPipelineMode(connection_);
  Results unsent;
  for (const Statement& statement : statements) {
    if (unsent.failure_.ok() && !prepared_.contains(statement.sql)) unsent.failure_ = Prepare(statement);
  }
  for (const Statement& statement : statements) {
    if (unsent.failure_.ok() && !Queue(statement)) unsent.failure_ = ConnectionError();
  }
  return unsent.failure_.ok() ? Receive() : unsent;
}

absl::Status Pipeline::SendScript(const std::string& sql) {
  PQexitPipelineMode(connection_);
  PQsetnonblocking(connection_, 1);
  if (PQsendQuery(connection_, sql.c_str()) == 0) return ConnectionError();
  absl::Status status;
  while (true) {
    RETURN_IF_ERROR(AwaitResult());
    const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQgetResult(connection_), &PQclear);
    if (!result) return status;
    if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR) status.Update(ErrorOf(result.get()));
  }
}

absl::Status Pipeline::Prepare(const Statement& statement) {
  std::vector<Oid> types;
  for (const Parameter& parameter : statement.parameters) types.push_back(parameter.oid);
  std::string name = absl::StrCat("s", prepared_.size());
  PQsendPrepare(connection_, name.c_str(), statement.sql.c_str(), static_cast<int>(types.size()),
                types.data());
  RETURN_IF_ERROR(Receive().failure_);
  prepared_.emplace(statement.sql, std::move(name));
  return absl::OkStatus();
}

bool Pipeline::Queue(const Statement& statement) {
  const size_t count = statement.parameters.size();
  std::vector<const char*> values(count);
  std::vector<int> lengths(count);
  for (size_t i = 0; i < count; ++i) {
    values[i] = statement.parameters[i].bytes.data();
    lengths[i] = static_cast<int>(statement.parameters[i].bytes.size());
  }
  const std::vector<int> binary(count, 1);
  return PQsendQueryPrepared(connection_, prepared_.at(statement.sql).c_str(), static_cast<int>(count),
                             values.data(), lengths.data(), binary.data(), 1) != 0;
}

// Ends the round trip, and reads its results.
Results Pipeline::Receive() {
  Results results;
  absl::Status& failure = results.failure_;
  if (PQpipelineSync(connection_) == 0) failure = ConnectionError();
  while (!absl::IsUnavailable(failure)) {
    if (absl::Status waited = AwaitResult(); !waited.ok()) {
      failure = std::move(waited);
      break;
    }
    PGresult* const next = PQgetResult(connection_);
    if (next == nullptr) continue;
    std::shared_ptr<PGresult> result(next, &PQclear);
    const ExecStatusType type = PQresultStatus(next);
    if (type == PGRES_PIPELINE_SYNC) break;
    if (type == PGRES_FATAL_ERROR) failure.Update(ErrorOf(next));
    if (failure.ok()) results.succeeded_.push_back(std::move(result));
  }
  if (standby_wait_cancelled_)
    failure = absl::UnavailableError("a commit's wait for the standby was cancelled");
  return results;
}

absl::Status Pipeline::AwaitResult() {
  absl::Time give_up = absl::InfinitePast();
  while (true) {
    const int unsent = PQflush(connection_);
    if (unsent < 0 || PQstatus(connection_) != CONNECTION_OK) return ConnectionError();
    if (PQisBusy(connection_) == 0) return absl::OkStatus();
    pollfd socket{PQsocket(connection_), static_cast<int16_t>(unsent > 0 ? POLLIN | POLLOUT : POLLIN), 0};
    if (poll(&socket, 1, 100) > 0) {
      if (PQconsumeInput(connection_) == 0) return ConnectionError();
      give_up = absl::InfinitePast();
      continue;
    }
    if (give_up == absl::InfinitePast()) give_up = absl::Now() + patience_;
    if (absl::Now() > give_up || should_give_up_()) return absl::UnavailableError("it is not answering");
  }
}

absl::Status Pipeline::ConnectionError() const {
  return absl::UnavailableError(absl::StripAsciiWhitespace(PQerrorMessage(connection_)));
}

}  // namespace entitled::storage
