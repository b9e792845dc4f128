#include "bench/baseline.h"

#include <poll.h>

#include <array>
#include <cerrno>
#include <vector>

#include "absl/random/random.h"
#include "absl/strings/str_join.h"
#include "bench/database.h"
#include "client/client.h"

namespace entitled::bench {
namespace {

// In every statement, $1 is an event id and $2 an account.
using Script = std::vector<std::string>;

Script HandlerSteps() {
  return {"INSERT INTO deliveries VALUES ($1, $2, repeat('x', 200)::bytea) ON CONFLICT DO NOTHING",
          "INSERT INTO orders VALUES ('o' || $1, $2, 1, now()) ON CONFLICT DO NOTHING",
          "UPDATE wallets SET amount = amount + 100 WHERE player = $2 AND currency = 'gem'",
          "INSERT INTO postings (player, currency, delta, delivery) VALUES ($2, 'gem', 100, $1)"};
}

std::string SchemaSql(int64_t accounts) {
  return absl::StrCat(
      "CREATE TABLE deliveries (id text PRIMARY KEY, player text, payload bytea, received timestamptz "
      "DEFAULT now());"
      "CREATE TABLE orders (id text PRIMARY KEY, player text, state int, placed timestamptz);"
      "CREATE TABLE wallets (player text, currency text, amount bigint, PRIMARY KEY (player, currency));"
      "CREATE TABLE postings (id bigserial PRIMARY KEY, player text, currency text, delta bigint, delivery "
      "text);"
      "CREATE INDEX ON postings (player, id);"
      "INSERT INTO wallets SELECT 'p' || n, 'gem', 0 FROM generate_series(1, ",
      accounts, ") n; CREATE FUNCTION credit(text, text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN ",
      absl::StrJoin(HandlerSteps(), "; IF NOT FOUND THEN RETURN; END IF; "), "; END $$");
}

Script ScriptOf(Baseline baseline) {
  if (baseline == Baseline::kFunction) return {"SELECT credit($1, $2)"};
  if (baseline == Baseline::kPointRead) return {"SELECT currency, amount FROM wallets WHERE player = $2"};
  Script script = HandlerSteps();
  script.insert(script.begin(), "BEGIN");
  script.emplace_back("COMMIT");
  return script;
}

// One connection that runs a script of prepared statements over and over, without blocking.
class ScriptRunner {
 public:
  static absl::StatusOr<ScriptRunner> Open(const std::string& url, const std::string& schema,
                                           const Script& script) {
    ASSIGN_OR_RETURN(Database database, Database::Open(url));
    RETURN_IF_ERROR(database.Query("SET search_path = " + schema).status());
    constexpr Oid kText = 25;
    const std::array<Oid, 2> types = {kText, kText};
    for (size_t step = 0; step < script.size(); ++step) {
      const QueryResult result(PQprepare(database.connection(), std::to_string(step).c_str(),
                                         script[step].c_str(), 2, types.data()));
      if (!Succeeded(result)) return database.LastError();
    }
    return ScriptRunner(std::move(database), script.size());
  }

  int socket() const { return PQsocket(database_.connection()); }

  absl::Status Start(int64_t accounts, absl::BitGen& random) {
    event_ = absl::StrCat(absl::Hex(random(), absl::kZeroPad16), absl::Hex(random(), absl::kZeroPad16));
    account_ = absl::StrCat("p", absl::Uniform<int64_t>(random, 0, accounts) + 1);
    step_ = 0;
    start_ = Clock::now();
    return Send();
  }

  // Takes what the socket has. True once the script has ended.
  absl::StatusOr<bool> Receive(Measurement& measurement) {
    if (PQconsumeInput(database_.connection()) == 0) return database_.LastError();
    while (PQisBusy(database_.connection()) == 0) {
      if (const QueryResult result{PQgetResult(database_.connection())}) {
        if (!Succeeded(result)) return database_.LastError();
      } else if (++step_ < steps_) {
        RETURN_IF_ERROR(Send());
      } else {
        measurement.Add(start_);
        return true;
      }
    }
    return false;
  }

 private:
  ScriptRunner(Database database, size_t steps) : database_(std::move(database)), steps_(steps) {}

  absl::Status Send() {
    const std::array<const char*, 2> values = {event_.c_str(), account_.c_str()};
    const int sent = PQsendQueryPrepared(database_.connection(), std::to_string(step_).c_str(), 2,
                                         values.data(), nullptr, nullptr, 0);
    return sent == 1 ? absl::OkStatus() : database_.LastError();
  }

  Database database_;
  size_t steps_;
  size_t step_ = 0;
  std::string event_;
  std::string account_;
  Clock::time_point start_;
};

absl::StatusOr<Measurement> RunScripts(std::vector<ScriptRunner> runners, int64_t accounts, double seconds) {
  constexpr int kPatienceMs = 60'000;
  absl::BitGen random;
  Measurement measurement;
  std::vector<pollfd> sockets;
  const Clock::time_point start = Clock::now();
  for (ScriptRunner& runner : runners) {
    sockets.push_back({.fd = runner.socket(), .events = POLLIN});
    RETURN_IF_ERROR(runner.Start(accounts, random));
  }
  while (measurement.seconds < seconds || measurement.calls() == 0) {
    const int ready = poll(sockets.data(), sockets.size(), kPatienceMs);
    if (ready == 0) return absl::DeadlineExceededError("--database: it has stopped answering");
    if (ready < 0 && errno != EINTR) return absl::ErrnoToStatus(errno, "poll");
    for (size_t i = 0; i < runners.size(); ++i) {
      if (sockets[i].revents == 0) continue;
      ASSIGN_OR_RETURN(const bool ended, runners[i].Receive(measurement));
      if (ended) RETURN_IF_ERROR(runners[i].Start(accounts, random));
    }
    measurement.seconds = SecondsSince(start);
  }
  return measurement;
}

}  // namespace

const char* NameOf(Baseline baseline) {
  constexpr std::array kNames = {"textbook", "function", "point read", "textbook, one client"};
  return kNames.at(static_cast<size_t>(baseline));
}

absl::StatusOr<Measurement> MeasureBaseline(const std::string& url, Baseline baseline, int64_t accounts,
                                            double seconds) {
  ASSIGN_OR_RETURN(const Database database, Database::Open(url));
  const std::string schema = "bench_" + NewRequestId();
  RETURN_IF_ERROR(database
                      .Query(absl::StrCat("CREATE SCHEMA ", schema, "; SET search_path = ", schema, "; ",
                                          SchemaSql(accounts)))
                      .status());
  absl::StatusOr<Measurement> result = [&]() -> absl::StatusOr<Measurement> {
    RETURN_IF_ERROR(database.Query("VACUUM ANALYZE wallets").status());
    Measurement best;
    for (const int clients : baseline == Baseline::kTextbookAlone ? std::vector{1} : std::vector{8, 32}) {
      std::vector<ScriptRunner> runners;
      while (std::ssize(runners) < clients) {
        ASSIGN_OR_RETURN(ScriptRunner runner, ScriptRunner::Open(url, schema, ScriptOf(baseline)));
        runners.push_back(std::move(runner));
      }
      ASSIGN_OR_RETURN(Measurement run, RunScripts(std::move(runners), accounts, seconds));
      if (best.calls() == 0 || run.CallsPerSecond() > best.CallsPerSecond()) best = std::move(run);
    }
    return best;
  }();
  RETURN_IF_ERROR(database.Query(absl::StrCat("DROP SCHEMA ", schema, " CASCADE")).status());
  return result;
}

}  // namespace entitled::bench
