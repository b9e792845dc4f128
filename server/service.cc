#include "server/service.h"

#include <glog/logging.h>

#include <future>
#include <iostream>

#include "absl/time/clock.h"
#include "common/address.h"
#include "common/files.h"
#include "common/serving/metrics_endpoint.h"
#include "common/status.h"
#include "server/engine/sweeper.h"
#include "server/rpc/server.h"
#include "server/rules/catalog/catalog_check.h"
#include "storage/postgres/schema.h"
#include "storage/private_postgres/private_postgres.h"

namespace entitled {
namespace {

// Long enough for a database that was started at the same moment.
constexpr absl::Duration kWaitForDatabase = absl::Seconds(5);

absl::Status CheckOptions(const ServiceOptions& options) {
  if (options.database.empty() == options.data_dir.empty()) {
    return absl::InvalidArgumentError("give either --database URL or --data-dir DIR");
  }
  if (options.distribute || options.tls.enabled() || options.allow_unauthenticated ||
      SocketPathOf(options.listen) || (!options.data_dir.empty() && IsLoopback(options.listen))) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "without TLS, anyone who can reach the port could mint currency. Give --tls-ca, --tls-cert, --tls-key "
      "and --policy; or listen on unix:PATH; or use --data-dir on a loopback address; or, if the network is "
      "guarded in another way, pass "
      "--allow-unauthenticated");
}

absl::Status InCatalogFile(const std::string& path, const absl::Status& status) {
  return status.ok() ? status : absl::Status(status.code(), absl::StrCat(path, ": ", status.message()));
}

absl::Status PrepareSchema(const std::string& url, bool distribute, const ShutdownSignal& shutdown) {
  storage::Session session({.url = url});
  const absl::Time give_up = absl::Now() + kWaitForDatabase;
  absl::Status status = storage::Migrate(session);
  while (absl::IsUnavailable(status) && absl::Now() < give_up && !shutdown.WaitFor(absl::Milliseconds(200))) {
    status = storage::Migrate(session);
  }
  if (absl::IsUnavailable(status))
    return absl::UnavailableError(absl::StrCat("cannot reach the database: ", status.message()));
  return status.ok() && distribute ? storage::Distribute(session) : status;
}

absl::Status ApplyIfNew(engine::Engine& engine, const v1::Catalog& catalog) {
  const auto applied = std::make_shared<std::promise<absl::StatusOr<engine::Engine::CatalogResult>>>();
  engine.ApplyCatalog(nullptr, catalog, rules::CatalogEdit::kApplyIfNew,
                      [applied](auto result) { applied->set_value(std::move(result)); });
  ASSIGN_OR_RETURN(const engine::Engine::CatalogResult result, applied->get_future().get());
  LOG(INFO) << "the catalog is at version " << result.version;
  return absl::OkStatus();
}

}  // namespace

absl::Status RunService(const ServiceOptions& options, const ShutdownSignal& shutdown) {
  RETURN_IF_ERROR(CheckOptions(options));
  ASSIGN_OR_RETURN(const auto gatekeeper, Gatekeeper::Open(options.tls, options.policy));
  v1::Catalog catalog;
  if (!options.catalog.empty()) {
    RETURN_IF_ERROR(ReadJsonFile(options.catalog, catalog));
    RETURN_IF_ERROR(InCatalogFile(options.catalog, rules::CheckCatalog(catalog)));
  }

  std::unique_ptr<storage::PrivatePostgres> private_postgres;
  if (!options.data_dir.empty()) {
    ASSIGN_OR_RETURN(private_postgres, storage::PrivatePostgres::Start(options.data_dir));
  }
  const std::string& url = private_postgres ? private_postgres->url() : options.database;
  RETURN_IF_ERROR(PrepareSchema(url, options.distribute, shutdown));
  if (options.distribute) {
    std::cout << "the tables are distributed\n";
    return absl::OkStatus();
  }

  engine::Engine engine(url);
  RETURN_IF_ERROR(engine.CheckStoredCatalog());
  if (!options.catalog.empty()) RETURN_IF_ERROR(InCatalogFile(options.catalog, ApplyIfNew(engine, catalog)));
  const engine::Sweeper sweeper(engine.lookups(), engine.writes());
  std::unique_ptr<MetricsEndpoint> metrics;
  if (!options.metrics_listen.empty()) {
    ASSIGN_OR_RETURN(metrics, MetricsEndpoint::Start(options.metrics_listen, engine.metrics()));
    std::cout << "metrics on " << metrics->address() << '\n';
  }
  ASSIGN_OR_RETURN(const auto server, rpc::Server::Start(options.listen, *gatekeeper, engine));
  std::cout << "listening on " << server->address() << std::endl;
  shutdown.Wait();
  LOG(INFO) << "stopping";
  return absl::OkStatus();
}

}  // namespace entitled
