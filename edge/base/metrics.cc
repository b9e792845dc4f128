#include "edge/base/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

namespace entitled::edge::metrics {
namespace {

struct Families {
  using Counters = prometheus::Family<prometheus::Counter>;

  Counters& Add(const std::string& name, const std::string& help) const {
    return prometheus::BuildCounter().Name("entitled_edge_" + name + "_total").Help(help).Register(*registry);
  }

  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();
  Counters& requests = Add("requests", "Webhooks and receipts, by what became of them");
  prometheus::Counter& refused_connections =
      Add("refused_connections", "Connections turned away at --max-connections").Add({});
  prometheus::Counter& evicted_connections =
      Add("evicted_connections", "Stalled connections that were closed to make room").Add({});
  Counters& receipts_of_others =
      Add("receipts_of_other_accounts", "Receipts whose purchase belongs to another account");
  Counters& store_calls = Add("store_calls", "Calls to the stores' servers");
  Counters& unusable_events = Add("unusable_events", "Authentic events that could only be kept as notices");
  Counters& tasks = Add("tasks", "Attempts at what is owed to the stores");
  Counters& sweeps = Add("sweeps", "Searches for notifications that never arrived");
  Counters& recovered_events = Add("recovered_events", "New events that sweeps found");
  prometheus::Family<prometheus::Histogram>& request_seconds =
      prometheus::BuildHistogram()
          .Name("entitled_edge_request_seconds")
          .Help("Time to answer a webhook or receipt")
          .Register(*registry);
};

Families& All() {
  static auto* const families = new Families;
  return *families;
}

}  // namespace

std::shared_ptr<prometheus::Registry> Registry() { return All().registry; }

void AddStore(const char* store) {
  for (const char* result : {"applied", "duplicate", "parked", "refused", "unavailable"}) {
    All().requests.Add({{"route", store}, {"result", result}});
  }
  for (const char* result : {"done", "retry", "abandoned"}) {
    All().tasks.Add({{"store", store}, {"result", result}});
  }
  for (const char* result : {"ok", "failed"}) All().sweeps.Add({{"store", store}, {"result", result}});
  for (const char* environment : {"PRODUCTION", "SANDBOX"}) {
    All().receipts_of_others.Add({{"store", store}, {"environment", environment}});
  }
  All().unusable_events.Add({{"store", store}});
  All().recovered_events.Add({{"store", store}});
}

void CountRequest(const char* route, const char* result, absl::Duration latency) {
  static const auto* const kBuckets = new prometheus::Histogram::BucketBoundaries{
      0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10};
  All().requests.Add({{"route", route}, {"result", result}}).Increment();
  All().request_seconds.Add({{"route", route}}, *kBuckets).Observe(absl::ToDoubleSeconds(latency));
}

void CountRefusedConnection() { All().refused_connections.Increment(); }

void CountEvictedConnection() { All().evicted_connections.Increment(); }

void CountReceiptOfAnotherAccount(const char* store, bool in_sandbox) {
  All()
      .receipts_of_others.Add({{"store", store}, {"environment", in_sandbox ? "SANDBOX" : "PRODUCTION"}})
      .Increment();
}

void CountStoreCall(const char* call, const char* result) {
  All().store_calls.Add({{"call", call}, {"result", result}}).Increment();
}

void CountUnusableEvent(const char* store) { All().unusable_events.Add({{"store", store}}).Increment(); }

void CountTask(const char* store, const char* result) {
  All().tasks.Add({{"store", store}, {"result", result}}).Increment();
}

void CountSweep(const char* store, const char* result) {
  All().sweeps.Add({{"store", store}, {"result", result}}).Increment();
}

void CountRecoveredEvents(const char* store, int64_t count) {
  All().recovered_events.Add({{"store", store}}).Increment(static_cast<double>(count));
}

}  // namespace entitled::edge::metrics
