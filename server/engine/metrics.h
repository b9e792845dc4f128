#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "entitled/v1/event.pb.h"
#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "storage/postgres/session.h"

namespace entitled::engine {

struct QueueMetrics {
  prometheus::Gauge& depth;
  prometheus::Histogram& batch_size;
  prometheus::Counter& retries;
  prometheus::Counter& shed;
};

// Counts one RPC's calls. Thread-safe.
class MethodMetrics {
 public:
  MethodMetrics(prometheus::Registry& registry, std::string method);
  void Count(absl::StatusCode code, absl::Duration latency);

 private:
  prometheus::Counter& CounterOf(absl::StatusCode code);

  prometheus::Registry& registry_;
  const std::string method_;
  prometheus::Histogram& latency_;
  prometheus::Counter& succeeded_;
  prometheus::Counter& unavailable_;
};

// All the service's metrics. No label comes from a request or a catalog. Thread-safe.
class Metrics final : public prometheus::Collectable {
 public:
  explicit Metrics(storage::SessionOptions session);

  QueueMetrics ForQueue(const std::string& name);
  MethodMetrics ForMethod(std::string name) { return {registry_, std::move(name)}; }
  void CountEvent(v1::Outcome outcome) { events_.at(static_cast<size_t>(outcome))->Increment(); }
  void SetDatabaseUp(bool up) { database_up_.Set(up ? 1 : 0); }

  // Adds what the database says now, if it answers.
  std::vector<prometheus::MetricFamily> Collect() const override;

 private:
  prometheus::Registry registry_;
  prometheus::Gauge& database_up_;
  std::array<prometheus::Counter*, v1::Outcome_ARRAYSIZE> events_{};
  mutable std::mutex session_mutex_;
  mutable storage::Session session_;
};

}  // namespace entitled::engine
