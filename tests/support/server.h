#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/client.h"
#include "tests/support/database.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace entitled::test {

struct ServerOptions {
  // The default is a new one. Give another server's to make a replica of it.
  std::optional<Database> database;
  // The file for --catalog. Empty means none.
  std::string catalog = SourcePath("examples/catalog.json");
  std::string listen = "127.0.0.1:0";
  // Add to these, or replace them with the TLS flags.
  std::vector<std::string> flags = {"--allow-unauthenticated"};
  // For client(). The address is filled in.
  ClientOptions client;
};

// The real `entitled`, ready for calls. Its log is printed if the test fails.
class Server {
 public:
  // One for the whole test program, on the example catalog. Tests that use it keep apart with UniqueId.
  static const Server& Shared();

  explicit Server(const ServerOptions& options = {});
  ~Server();

  const std::string& address() const { return address_; }
  const Client& client() const { return client_; }
  const Database& database() const { return database_; }
  const Program& program() const { return program_; }

  // Another client, for example one that does not retry. The address is filled in.
  Client NewClient(ClientOptions options) const;

 private:
  Database database_;
  Program program_;
  std::string address_;
  Client client_;
};

// Short forms of common calls. They throw if the call fails.
v1::Outcome Ingest(const Client& client, const v1::StoreEvent& event);
// available - debt.
int64_t NetBalance(const Client& client, const std::string& account_id, const std::string& currency = "gem",
                   v1::Environment environment = v1::PRODUCTION);
// Every difference that the audit of all accounts finds, as text.
std::vector<std::string> AuditDifferences(const Client& client, v1::Environment environment = v1::PRODUCTION);

}  // namespace entitled::test
