#pragma once

#include <cstdint>
#include <memory>

#include "absl/time/time.h"

namespace prometheus {
class Registry;
}

// The edge's Prometheus metrics. Labels are C strings, so that no one's text ends up in one. Thread-safe.
namespace entitled::edge::metrics {

std::shared_ptr<prometheus::Registry> Registry();

// Starts a store's counters at zero, so that their first increase shows.
void AddStore(const char* store);

void CountRequest(const char* route, const char* result, absl::Duration latency);
void CountRefusedConnection();
void CountEvictedConnection();
void CountReceiptOfAnotherAccount(const char* store, bool in_sandbox);
void CountStoreCall(const char* call, const char* result);
void CountUnusableEvent(const char* store);
void CountTask(const char* store, const char* result);
void CountSweep(const char* store, const char* result);
void CountRecoveredEvents(const char* store, int64_t count);

}  // namespace entitled::edge::metrics
