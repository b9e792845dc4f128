#include "server/engine/metrics.h"

#include <glog/logging.h>

#include "storage/tables/statistics.h"

namespace entitled::engine {
namespace {

using prometheus::BuildCounter;
using prometheus::BuildGauge;
using prometheus::BuildHistogram;
using Buckets = prometheus::Histogram::BucketBoundaries;

void AddStatistics(const storage::Statistics& figures, prometheus::Registry& registry) {
  const auto gauge = [&](const char* name, const char* help, int64_t value) {
    BuildGauge()
        .Name(name)
        .Help(help)
        .Register(registry)
        .Add({{"environment", v1::Environment_Name(figures.environment)}})
        .Set(static_cast<double>(value));
  };
  gauge("entitled_parked_transactions", "Transactions that wait for an owner, a product, an expiry or room",
        figures.parked_transactions);
  gauge("entitled_accounts_in_debt", "Accounts that owe any currency", figures.accounts_in_debt);
  gauge("entitled_debt", "Units owed, over all currencies", figures.debt);
  gauge("entitled_refund_requests_open", "Refund requests that are OPEN", figures.refund_requests_open);
  gauge("entitled_refund_requests_due_soon",
        "Open refund requests that may be answered and are due within three hours",
        figures.refund_requests_due_soon);
  gauge("entitled_tasks_pending", "Answers, acknowledgements and refreshes that are due",
        figures.tasks_pending);
  gauge("entitled_tasks_retried", "Pending tasks that have been leased three times or more",
        figures.tasks_retried);
  gauge("entitled_oldest_task_wait_seconds", "How long the oldest task has been on offer without a taker",
        figures.oldest_task_wait_seconds);
  gauge("entitled_notifications_to_replay", "Notifications that the edge has stored to try again",
        figures.notifications_to_replay);
}

}  // namespace

MethodMetrics::MethodMetrics(prometheus::Registry& registry, std::string method)
    : registry_(registry),
      method_(std::move(method)),
      latency_(BuildHistogram()
                   .Name("entitled_rpc_seconds")
                   .Help("Time from a call's arrival to its answer")
                   .Register(registry)
                   .Add({{"method", method_}}, Buckets{0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 5})),
      succeeded_(CounterOf(absl::StatusCode::kOk)),
      unavailable_(CounterOf(absl::StatusCode::kUnavailable)) {}

prometheus::Counter& MethodMetrics::CounterOf(absl::StatusCode code) {
  return BuildCounter()
      .Name("entitled_rpcs_total")
      .Help("Calls, by their status")
      .Register(registry_)
      .Add({{"method", method_}, {"code", absl::StatusCodeToString(code)}});
}

void MethodMetrics::Count(absl::StatusCode code, absl::Duration latency) {
  latency_.Observe(absl::ToDoubleSeconds(latency));
  if (code == absl::StatusCode::kOk) return succeeded_.Increment();
  (code == absl::StatusCode::kUnavailable ? unavailable_ : CounterOf(code)).Increment();
}

Metrics::Metrics(storage::SessionOptions session)
    : database_up_(BuildGauge()
                       .Name("entitled_database_up")
                       .Help("Whether this replica can read and write the database")
                       .Register(registry_)
                       .Add({})),
      session_(std::move(session)) {
  auto& events =
      BuildCounter().Name("entitled_events_total").Help("Delivered events, by outcome").Register(registry_);
  for (const v1::Outcome outcome : {v1::APPLIED, v1::DUPLICATE, v1::PARKED, v1::REJECTED}) {
    events_.at(static_cast<size_t>(outcome)) = &events.Add({{"outcome", v1::Outcome_Name(outcome)}});
  }
}

QueueMetrics Metrics::ForQueue(const std::string& name) {
  const prometheus::Labels labels = {{"queue", name}};
  return {
      BuildGauge()
          .Name("entitled_queue_depth")
          .Help("Operations waiting for a batch")
          .Register(registry_)
          .Add(labels),
      BuildHistogram()
          .Name("entitled_batch_size")
          .Help("Operations in a batch")
          .Register(registry_)
          .Add(labels, Buckets{1, 4, 16, 64, 256, 1024}),
      BuildCounter()
          .Name("entitled_batch_retries_total")
          .Help("Batches run again after losing a race or a connection")
          .Register(registry_)
          .Add(labels),
      BuildCounter()
          .Name("entitled_shed_total")
          .Help("Calls refused because the queue was full")
          .Register(registry_)
          .Add(labels),
  };
}

std::vector<prometheus::MetricFamily> Metrics::Collect() const {
  std::vector<prometheus::MetricFamily> families = registry_.Collect();
  const std::lock_guard lock(session_mutex_);
  auto statistics = storage::ReadStatistics(session_);
  // The connection may have broken since the last scrape.
  if (absl::IsUnavailable(statistics.status())) statistics = storage::ReadStatistics(session_);
  if (!statistics.ok()) {
    LOG(WARNING) << "cannot read the database's figures: " << statistics.status();
    return families;
  }
  prometheus::Registry figures;
  for (const storage::Statistics& environment : *statistics) AddStatistics(environment, figures);
  for (prometheus::MetricFamily& family : figures.Collect()) families.push_back(std::move(family));
  return families;
}

}  // namespace entitled::engine
