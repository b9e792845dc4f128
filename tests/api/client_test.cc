#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <future>
#include <optional>

#include "common/limits.h"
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

// Answers every call with the same bytes.
class CannedService : public grpc::CallbackGenericService {
 public:
  explicit CannedService(const std::string& answer) : answer_(answer) {
    int port = 0;
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
    server_ = builder.RegisterCallbackGenericService(this).BuildAndStart();
    address_ = absl::StrCat("127.0.0.1:", port);
  }

  Client NewClient() const { return Must(Client::Open({.address = address_})); }

 private:
  struct Reactor : grpc::ServerGenericBidiReactor {
    explicit Reactor(const grpc::Slice& bytes) : answer(&bytes, 1) {
      StartWriteAndFinish(&answer, grpc::WriteOptions(), grpc::Status::OK);
    }
    void OnDone() override { delete this; }
    const grpc::ByteBuffer answer;
  };

  grpc::ServerGenericBidiReactor* CreateReactor(grpc::GenericCallbackServerContext* /*context*/) override {
    return new Reactor(answer_);
  }

  const grpc::Slice answer_;
  std::string address_;
  std::unique_ptr<grpc::Server> server_;
};

TEST(ClientLibrary, ItTakesAnAnswerOf16MiBAndNotOneByteMore) {
  // The cursor's tag and length take five bytes.
  constexpr size_t kLongestCursor = limits::kMessageBytes - 5;
  for (const size_t size : {kLongestCursor, kLongestCursor + 1}) {
    v1::ListChangesResponse page;
    page.set_next_cursor(std::string(size, 'c'));
    const CannedService service(page.SerializeAsString());
    const Client client = service.NewClient();
    const StatusCode expected = size == kLongestCursor ? StatusCode::kOk : StatusCode::kResourceExhausted;
    EXPECT_EQ(client.ListChanges({}).status().code(), expected);
    int pages = 0;
    EXPECT_EQ(client.WatchChanges({}, [&](const auto&) { return ++pages > 0; }).code(), expected);
    EXPECT_EQ(pages, expected == StatusCode::kOk ? 1 : 0);
  }
}

TEST(ClientLibrary, AnAnswerThatDoesNotParseIsAnError) {
  const CannedService service("\xFF");
  EXPECT_THAT(service.NewClient().GetCatalog({}), FailsWith(StatusCode::kInternal, "GetCatalogResponse"));
}

}  // namespace
}  // namespace entitled::test
