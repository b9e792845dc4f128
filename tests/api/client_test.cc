#include <future>
#include <optional>

#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

TEST(ClientLibrary, ACallAndAWatchOutlastARestartOfTheServer) {
  std::optional<Server> server(std::in_place);
  const ServerOptions again = {.database = server->database(), .listen = server->address()};
  const Client client =
      server->NewClient({.deadline = kPatience, .max_attempts = 1000, .max_backoff = absl::Milliseconds(50)});
  const Player ann(client);
  ann.Grant(1);
  std::future<std::string> second_grant;
  std::vector<int64_t> deltas;
  Must(client.WatchChanges({}, [&](const v1::WatchChangesResponse& page) {
    for (const v1::Change& change : page.changes()) deltas.push_back(change.entry().delta());
    if (!deltas.empty() && !second_grant.valid()) {
      server->program().Stop(SIGKILL);
      second_grant = std::async(std::launch::async, [&] { return ann.Grant(2); });
      server.emplace(again);
    }
    return deltas.size() < 2;
  }));
  second_grant.get();
  EXPECT_THAT(deltas, ElementsAre(1, 2));
}

TEST(ClientLibrary, ItGivesUpAtItsDeadlineOrItsLastAttempt) {
  const Server server;
  server.program().Signal(SIGSTOP);
  EXPECT_THAT(server.NewClient({.deadline = absl::Milliseconds(100)}).GetCatalog({}),
              FailsWith(StatusCode::kDeadlineExceeded));
  server.program().Stop(SIGKILL);
  EXPECT_THAT(server.NewClient({.max_attempts = 2}).GetCatalog({}), FailsWith(StatusCode::kUnavailable));
}

TEST(ClientLibrary, EachCallWithoutARequestIdGetsANewOne) {
  const Player ann(Primary().client());
  const Fields grant = ann.Says("amounts {currency: 'gem' amount: 1}");
  Must(Primary().client().Grant(grant));
  Must(Primary().client().Grant(grant));
  EXPECT_EQ(ann.Holds(), Free(2));
}

}  // namespace
}  // namespace entitled::test
