#include "storage/postgres/session.h"

#include <poll.h>
#include <soci/postgresql/soci-postgresql.h>
#include <soci/soci.h>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "storage/postgres/connection_string.h"

namespace entitled::storage {
namespace {

// Statements name only the columns that they change, so there is no fixed number of them.
constexpr size_t kMostPreparedStatements = 400;
constexpr absl::string_view kLockNotAvailable = "55P03";

// Every statement goes by an index, and a plan made while a table is small must still do so when it is
// large. Nested loops also lock rows in the order given. Citus can't use generic plans.
constexpr const char* kSessionSettings = R"sql(
  SELECT count(set_config(name, value, false)) FROM (VALUES
    ('synchronous_commit',
     CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END),
    ('default_transaction_isolation', 'read committed'),
    ('plan_cache_mode', CASE CAST(:citus AS int) WHEN 0 THEN 'force_generic_plan' ELSE 'force_custom_plan' END),
    ('enable_seqscan', 'off'), ('enable_bitmapscan', 'off'), ('enable_hashjoin', 'off'),
    ('enable_mergejoin', 'off'), ('enable_memoize', 'off'), ('enable_sort', 'off'), ('jit', 'off'),
    ('max_parallel_workers_per_gather', '0'),
    ('lock_timeout', '1500'), ('statement_timeout', '30s'), ('idle_in_transaction_session_timeout', '15s'),
    ('client_min_messages', 'error'), ('application_name', :name)
  ) settings (name, value))sql";

absl::Status FromSqlState(absl::string_view state, absl::string_view message) {
  const std::string text = absl::StrCat(state, " ", absl::StripAsciiWhitespace(message));
  // A broken unique key, a serialization failure, a deadlock or a lock timeout.
  for (const absl::string_view race : {"23505", "40001", "40P01", "55P03"}) {
    if (state == race) return absl::AbortedError(text);
  }
  // A lost connection, a standby, a stalled session, lack of resources, a shutdown, or an I/O error.
  for (const absl::string_view away : {"08", "25006", "25P03", "53", "57", "58"}) {
    if (state.empty() || absl::StartsWith(state, away)) return absl::UnavailableError(text);
  }
  return absl::InternalError(text);
}

absl::Status FromResult(const PGresult* result) {
  const auto field = [&](int code) { return absl::NullSafeStringView(PQresultErrorField(result, code)); };
  return FromSqlState(field(PG_DIAG_SQLSTATE), field(PG_DIAG_MESSAGE_PRIMARY));
}

}  // namespace

absl::string_view ResultRow::Next() {
  const int column = column_++;
  return {PQgetvalue(result_, row_, column), static_cast<size_t>(PQgetlength(result_, row_, column))};
}

bool IsLockTimeout(const absl::Status& status) {
  return absl::StartsWith(status.message(), kLockNotAvailable);
}

Session::Session(SessionOptions options) : options_(std::move(options)) {}
Session::~Session() = default;

absl::Status Session::Connect() {
  if (session_) return absl::OkStatus();
  if (options_.database_is_up != nullptr && !*options_.database_is_up) {
    return absl::UnavailableError("it is not answering");
  }
  ASSIGN_OR_RETURN(const std::string url, ConnectionString(options_.url));
  try {
    session_ = std::make_unique<soci::session>(soci::postgresql, url);
    connection_ = static_cast<soci::postgresql_session_backend*>(session_->get_backend())->conn_;
    PQsetNoticeProcessor(
        connection_, [](void*, const char*) {}, nullptr);
    int citus = 0;
    *session_ << "SELECT count(*) FROM pg_extension WHERE extname = 'citus'", soci::into(citus);
    on_citus_ = citus > 0;
    *session_ << kSessionSettings, soci::use(citus), soci::use(options_.application_name);
  } catch (const soci::soci_error& error) {
    return Disconnect(error.get_error_message());
  }
  ++generation_;
  return absl::OkStatus();
}

absl::Status Session::Disconnect(absl::string_view why) {
  absl::Status status = absl::UnavailableError(absl::StripAsciiWhitespace(why));
  session_.reset();
  connection_ = nullptr;
  prepared_.clear();
  return status;
}

absl::Status Session::WithSoci(absl::FunctionRef<void(soci::session&)> work) {
  RETURN_IF_ERROR(Connect());
  absl::Status status;
  try {
    PQexitPipelineMode(connection_);
    PQsetnonblocking(connection_, 0);
    work(*session_);
  } catch (const soci::postgresql_soci_error& error) {
    status = FromSqlState(absl::StripAsciiWhitespace(error.sqlstate()), error.get_error_message());
  } catch (const soci::soci_error& error) {
    status = absl::InternalError(error.get_error_message());
  }
  return PQstatus(connection_) == CONNECTION_OK ? status : Disconnect(status.message());
}

absl::Status Session::Run(const std::vector<Statement>& statements) {
  RETURN_IF_ERROR(Connect());
  PQsetnonblocking(connection_, 1);
  PQenterPipelineMode(connection_);
  RETURN_IF_ERROR(Prepare(statements));
  const absl::Cleanup count_time = [this, start = absl::Now()] { time_on_plans_ += absl::Now() - start; };
  std::vector<const char*> values;
  std::vector<int> lengths;
  for (const Statement& statement : statements) {
    values.clear();
    lengths.clear();
    for (const Parameter& parameter : statement.parameters) {
      values.push_back(parameter.bytes.data());
      lengths.push_back(static_cast<int>(parameter.bytes.size()));
    }
    const std::vector<int> binary(values.size(), 1);
    if (PQsendQueryPrepared(connection_, prepared_.at(statement.sql).c_str(), static_cast<int>(values.size()),
                            values.data(), lengths.data(), binary.data(), 1) == 0) {
      return Disconnect(PQerrorMessage(connection_));
    }
  }
  return Finish(statements.size(), [&](size_t index, const PGresult* result) {
    if (!statements[index].on_row) return;
    for (int i = 0; i < PQntuples(result); ++i) {
      ResultRow row(result, i);
      statements[index].on_row(row);
    }
  });
}

absl::Status Session::Prepare(const std::vector<Statement>& statements) {
  for (const Statement& statement : statements) {
    if (prepared_.contains(statement.sql)) continue;
    std::vector<Oid> types;
    for (const Parameter& parameter : statement.parameters) types.push_back(parameter.oid);
    std::string name = absl::StrCat("s", prepared_.size());
    PQsendPrepare(connection_, name.c_str(), statement.sql.c_str(), static_cast<int>(types.size()),
                  types.data());
    RETURN_IF_ERROR(Finish(1, [](size_t, const PGresult*) {}));
    prepared_.emplace(statement.sql, std::move(name));
  }
  return absl::OkStatus();
}

// Ends the pipeline and reads its `count` results.
absl::Status Session::Finish(size_t count, absl::FunctionRef<void(size_t, const PGresult*)> on_success) {
  if (PQpipelineSync(connection_) == 0) return Disconnect(PQerrorMessage(connection_));
  absl::Status status;
  for (size_t index = 0; index <= count;) {
    RETURN_IF_ERROR(AwaitResult());
    const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQgetResult(connection_), &PQclear);
    if (!result) continue;
    const ExecStatusType type = PQresultStatus(result.get());
    if (type == PGRES_FATAL_ERROR) status.Update(FromResult(result.get()));
    // The next connection looks for the primary again.
    if (absl::IsUnavailable(status)) return Disconnect(status.message());
    if (type == PGRES_PIPELINE_SYNC) break;
    if (type == PGRES_TUPLES_OK) on_success(index, result.get());
    index = std::min(index + 1, count);
  }
  return status;
}

absl::Status Session::AwaitResult() {
  absl::Time give_up = absl::InfinitePast();
  while (true) {
    const int unsent = PQflush(connection_);
    if (unsent < 0 || PQstatus(connection_) != CONNECTION_OK) return Disconnect(PQerrorMessage(connection_));
    if (PQisBusy(connection_) == 0) return absl::OkStatus();
    pollfd socket{PQsocket(connection_), static_cast<int16_t>(unsent > 0 ? POLLIN | POLLOUT : POLLIN), 0};
    if (poll(&socket, 1, 100) > 0) {
      if (PQconsumeInput(connection_) == 0) return Disconnect(PQerrorMessage(connection_));
      give_up = absl::InfinitePast();
      continue;
    }
    if (give_up == absl::InfinitePast()) give_up = absl::Now() + options_.patience;
    if (absl::Now() > give_up || (options_.database_is_up != nullptr && !*options_.database_is_up)) {
      return Disconnect("it is not answering");
    }
  }
}

void Session::EndWork() {
  if (!session_) return;
  const bool open = PQtransactionStatus(connection_) != PQTRANS_IDLE;
  // Closing the connection also ends the transaction, and frees its statements.
  if (prepared_.size() > kMostPreparedStatements ||
      (open && !WithSoci([](soci::session& sql) { sql.rollback(); }).ok())) {
    Disconnect("").IgnoreError();
  } else if (time_on_plans_ > options_.plan_lifetime) {
    Run({{"DISCARD PLANS"}}).IgnoreError();
    time_on_plans_ = absl::ZeroDuration();
  }
}

}  // namespace entitled::storage
