#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "bench/measurement.h"

namespace entitled::bench {

// What a team could write straight on PostgreSQL in place of the service, with no RPC and no rules.
enum class Baseline {
  // Dedupe the event, record the purchase, credit it and write an entry: four statements in a transaction.
  kTextbook,
  // The same four in a stored function.
  kFunction,
  // One account's balances.
  kPointRead,
  // The textbook handler with a single client, for its latency. The others run at their best concurrency.
  kTextbookAlone,
};

const char* NameOf(Baseline baseline);

// Measures it in a schema of its own, which it drops.
absl::StatusOr<Measurement> MeasureBaseline(const std::string& url, Baseline baseline, int64_t accounts,
                                            double seconds);

}  // namespace entitled::bench
