#include <glog/logging.h>

#include <iostream>
#include <thread>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "common/serving/metrics_endpoint.h"
#include "common/serving/shutdown.h"
#include "edge/base/metrics.h"
#include "edge/options.h"
#include "edge/relay/receipt_server.h"
#include "edge/relay/tasks.h"
#include "prometheus/registry.h"

namespace entitled::edge {
namespace {

using Storefronts = std::vector<Storefront*>;

absl::Status RequireProtection(const Options& options, const char* flag, const std::string& address) {
  if (options.service.tls.enabled() || options.allow_unauthenticated || IsLoopback(address))
    return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      flag, " ", address,
      " is not on loopback: give --tls-ca, --tls-cert and --tls-key, or --allow-unauthenticated"));
}

absl::Status Backfill(const Recovery::Scope& scope, const Storefronts& storefronts,
                      const ShutdownSignal& signal) {
  absl::Notification stop;
  const std::jthread watcher([&](const std::stop_token& done) {
    while (!done.stop_requested()) {
      if (signal.WaitFor(absl::Milliseconds(50))) return stop.Notify();
    }
  });
  absl::Status status;
  for (Storefront* storefront : storefronts) {
    if (storefront->api_apps().empty()) {
      status.Update(absl::InvalidArgumentError(
          "Apple's history needs --apple-key, --apple-key-id and --apple-issuer-id"));
    }
    for (const std::string& app_id : storefront->api_apps()) {
      Recovery recovery(scope, stop);
      const absl::Status read = storefront->Recover(app_id, recovery);
      const Recovery::Tally& tally = recovery.tally();
      std::cout << StoreLabel(storefront->store()) << " " << app_id << ": " << tally.added << " new, "
                << tally.known << " known, " << tally.refused << " refused"
                << (read.ok() ? "" : ", unfinished") << std::endl;
      if (absl::IsCancelled(read)) return read;
      status.Update(read);
      if (tally.refused > 0)
        status.Update(absl::DataLossError("some records were refused; the log says why"));
    }
  }
  return status;
}

WebhookRoute RouteTo(Storefront& storefront) {
  const auto handler = [&storefront](const Webhook& webhook, WebhookReply reply) {
    storefront.Receive(webhook, [label = StoreLabel(storefront.store()), start = webhook.arrive_time,
                                 reply = std::move(reply)](const absl::StatusOr<v1::Outcome>& outcome) {
      RecordRequest(label, start, outcome);
      outcome.ok() ? reply(v1::Outcome_Name(*outcome)) : reply(outcome.status());
    });
  };
  return {handler, storefront.fetches_for_webhooks()};
}

absl::Status Serve(const Options& options, const ServiceLink& link, const Storefronts& storefronts,
                   const ShutdownSignal& signal) {
  std::map<std::string, WebhookRoute> routes;
  for (Storefront* storefront : storefronts) {
    metrics::AddStore(StoreLabel(storefront->store()));
    routes[absl::StrCat("/", StoreLabel(storefront->store()))] = RouteTo(*storefront);
  }
  std::unique_ptr<MetricsEndpoint> metrics_endpoint;
  if (!options.metrics_listen.empty()) {
    ASSIGN_OR_RETURN(metrics_endpoint, MetricsEndpoint::Start(options.metrics_listen, metrics::Registry()));
    std::cout << "metrics on " << metrics_endpoint->address() << std::endl;
  }
  std::unique_ptr<ReceiptServer> receipts;
  if (!options.receipts_listen.empty()) {
    RETURN_IF_ERROR(RequireProtection(options, "--receipts-listen", options.receipts_listen));
    ASSIGN_OR_RETURN(auto gatekeeper, Gatekeeper::Open(options.service.tls, options.policy));
    ASSIGN_OR_RETURN(receipts,
                     ReceiptServer::Start(options.receipts_listen, std::move(gatekeeper), link, storefronts));
    std::cout << "receipts on " << receipts->address() << std::endl;
  }
  ASSIGN_OR_RETURN(auto webhooks, WebhookServer::Start(options.webhooks, routes));

  absl::Notification stop;
  std::vector<std::jthread> workers;
  for (Storefront* storefront : storefronts) {
    LOG_IF(WARNING, storefront->api_apps().empty())
        << "without --apple-key, refund requests are not answered and lost notifications are not recovered";
    for (const std::string& app_id : storefront->api_apps()) {
      for (const v1::Environment environment : {v1::PRODUCTION, v1::SANDBOX}) {
        workers.emplace_back(WorkOnTasks, link.client(), std::ref(*storefront), app_id, environment,
                             std::cref(stop));
      }
      if (options.sweep_interval > absl::ZeroDuration()) {
        workers.emplace_back(Sweep, std::ref(*storefront), app_id, options.sweep_interval,
                             options.sweep_window, std::cref(stop));
      }
    }
  }
  std::cout << "listening on " << webhooks->address() << std::endl;

  signal.Wait();
  LOG(INFO) << "stopping";
  stop.Notify();
  workers.emplace_back([&] { receipts.reset(); });
  webhooks.reset();
  return absl::OkStatus();
}

absl::Status Run(const Options& options, const ShutdownSignal& signal) {
  RETURN_IF_ERROR(RequireProtection(options, "--server", options.service.address));
  ASSIGN_OR_RETURN(Client client, Client::Open(options.service));
  const ServiceLink link(std::move(client));
  StoreClient http;
  std::unique_ptr<Storefront> apple;
  std::unique_ptr<Storefront> play;
  if (!options.apple.root_ca.empty()) {
    ASSIGN_OR_RETURN(apple, OpenAppStore(options.apple, link, http));
  }
  if (!options.play.packages.empty()) {
    ASSIGN_OR_RETURN(play, OpenPlayStore(options.play, link, http));
  }
  Storefronts storefronts = {apple.get(), play.get()};
  std::erase(storefronts, nullptr);
  return options.backfill ? Backfill(*options.backfill, storefronts, signal)
                          : Serve(options, link, storefronts, signal);
}

}  // namespace
}  // namespace entitled::edge

int main(int argc, char** argv) {
  const entitled::ShutdownSignal signal;
  // Debian's Abseil has this debugging aid on, which slows every lock in gRPC.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  FLAGS_logtostderr = true;
  google::InitGoogleLogging(argv[0]);
  entitled::edge::Options options;
  if (const std::optional<int> exit_code = entitled::edge::ParseFlags(argc, argv, options)) return *exit_code;
  const absl::Status status = entitled::edge::Run(options, signal);
  if (!status.ok()) std::cerr << "error: " << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
