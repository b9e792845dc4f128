#include "common/serving/metrics_endpoint.h"

#include <exception>
#include <utility>

#include "absl/strings/str_cat.h"
#include "prometheus/exposer.h"

namespace entitled {

MetricsEndpoint::MetricsEndpoint() = default;
MetricsEndpoint::~MetricsEndpoint() = default;

absl::StatusOr<std::unique_ptr<MetricsEndpoint>> MetricsEndpoint::Start(
    const std::string& host_port, std::shared_ptr<prometheus::Collectable> metrics) {
  const absl::Status refusal = absl::FailedPreconditionError(
      absl::StrCat("cannot serve metrics on ", host_port, ": give HOST:PORT with a port that is free"));
  // The library would take a bare port to mean every interface.
  const size_t colon = host_port.rfind(':');
  if (colon == std::string::npos) return refusal;

  std::unique_ptr<MetricsEndpoint> endpoint(new MetricsEndpoint);
  try {
    // The timeout frees a thread from a client that connects and says nothing.
    endpoint->exposer_ = std::make_unique<prometheus::Exposer>(std::vector<std::string>{
        "listening_ports", host_port, "num_threads", "4", "request_timeout_ms", "5000"});
  } catch (const std::exception&) {
    return refusal;
  }
  endpoint->metrics_ = std::move(metrics);
  endpoint->exposer_->RegisterCollectable(endpoint->metrics_);
  endpoint->address_ =
      absl::StrCat(host_port.substr(0, colon + 1), endpoint->exposer_->GetListeningPorts().front());
  return endpoint;
}

}  // namespace entitled
