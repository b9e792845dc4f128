#include "tests/support/server.h"

#include <cstdlib>
#include <iostream>

#include "tests/support/matchers.h"

namespace entitled::test {
namespace {

std::vector<std::string> ServerCommand(const ServerOptions& options, const Database& database) {
  std::vector<std::string> command = {BinaryPath("entitled"), "--listen", options.listen, "--database",
                                      database.url()};
  if (!options.catalog.empty()) command.insert(command.end(), {"--catalog", options.catalog});
  command.insert(command.end(), options.flags.begin(), options.flags.end());
  return command;
}

}  // namespace

const Server& Server::Shared() {
  static const Server server;
  return server;
}

Server::Server(const ServerOptions& options)
    : database_(options.database.has_value() ? *options.database : Database::Create()),
      program_(ServerCommand(options, database_)),
      address_(program_.AwaitLine("listening on ")),
      client_(NewClient(options.client)) {}

Server::~Server() {
  // A clean exit is what lets a sanitizer look for leaks.
  std::optional<int> exit_code;
  if (program_.running()) {
    program_.Signal(SIGCONT);
    program_.Signal(SIGTERM);
    if (Eventually([&] { return !program_.running(); })) exit_code = program_.Wait();
    EXPECT_EQ(exit_code, 0) << "the server did not stop cleanly";
  }
  if (testing::Test::HasFailure() || std::uncaught_exceptions() > 0) {
    constexpr size_t kTailBytes = 8000;
    const std::string log = program_.err();
    std::cerr << "The log of " << address_ << " ends:\n"
              << log.substr(log.size() - std::min(log.size(), kTailBytes));
  }
}

Client Server::NewClient(ClientOptions options) const {
  // A stopping server waits for its clients to hang up, and an idle one looks only every five seconds.
  [[maybe_unused]] static const int once = setenv("GRPC_CLIENT_CHANNEL_BACKUP_POLL_INTERVAL_MS", "50", 0);
  options.address = address_;
  return Must(Client::Open(std::move(options)));
}

v1::Outcome Ingest(const Client& client, const v1::StoreEvent& event) {
  v1::IngestEventRequest request;
  *request.mutable_event() = event;
  return Must(client.IngestEvent(request)).outcome();
}

int64_t NetBalance(const Client& client, const std::string& account_id, const std::string& currency,
                   v1::Environment environment) {
  v1::GetBalancesRequest request;
  request.set_account_id(account_id);
  request.set_environment(environment);
  const v1::GetBalancesResponse response = Must(client.GetBalances(request));
  for (const v1::Balance& balance : response.balances()) {
    if (balance.currency() == currency) return balance.available() - balance.debt();
  }
  throw std::runtime_error("the catalog has no currency " + currency);
}

std::vector<std::string> AuditDifferences(const Client& client, v1::Environment environment) {
  v1::AuditAllAccountsRequest request;
  request.set_environment(environment);
  std::vector<std::string> differences;
  Must(client.AuditAllAccounts(request, [&](const v1::AuditAllAccountsResponse& progress) {
    for (const v1::Difference& found : progress.differences())
      differences.push_back(found.ShortDebugString());
    return true;
  }));
  return differences;
}

}  // namespace entitled::test
