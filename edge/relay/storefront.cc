#include "edge/relay/storefront.h"

#include <glog/logging.h>

#include "absl/time/clock.h"
#include "edge/base/errors.h"
#include "edge/base/metrics.h"

namespace entitled::edge {

void RecordRequest(const char* route, absl::Time start, const absl::StatusOr<v1::Outcome>& outcome) {
  const char* result = "applied";
  if (IsRefusal(outcome.status())) {
    result = "refused";
    LOG_EVERY_T(WARNING, 1) << "refused a request for " << route << ": " << outcome.status().message();
  } else if (!outcome.ok()) {
    result = "unavailable";
    LOG_EVERY_T(WARNING, 1) << "put off a request for " << route << ": " << outcome.status().message();
  } else if (*outcome != v1::APPLIED) {
    result = *outcome == v1::PARKED ? "parked" : "duplicate";
  }
  metrics::CountRequest(route, result, absl::Now() - start);
}

}  // namespace entitled::edge
