#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "prometheus/collectable.h"

namespace prometheus {
class Exposer;
}

namespace entitled {

// Serves GET /metrics over plain HTTP for as long as it lives.
class MetricsEndpoint {
 public:
  // `metrics` is usually a prometheus::Registry. Port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<MetricsEndpoint>> Start(
      const std::string& host_port, std::shared_ptr<prometheus::Collectable> metrics);
  ~MetricsEndpoint();

  // HOST:PORT, with the port that was picked.
  const std::string& address() const { return address_; }

 private:
  MetricsEndpoint();

  std::string address_;
  std::shared_ptr<prometheus::Collectable> metrics_;
  std::unique_ptr<prometheus::Exposer> exposer_;
};

}  // namespace entitled
