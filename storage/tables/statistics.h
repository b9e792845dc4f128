#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "entitled/v1/common.pb.h"
#include "storage/postgres/session.h"

namespace entitled::storage {

// What operators watch in one environment. Each figure comes from a partial index, so that its cost doesn't
// grow with the ledger.
struct Statistics {
  v1::Environment environment{};
  int64_t parked_transactions = 0;  // Not those whose account was erased, which nobody can mend.
  int64_t accounts_in_debt = 0;
  int64_t debt = 0;  // Over all currencies.
  int64_t refund_requests_open = 0;
  // Open, due within three hours, and not held back for want of consent.
  int64_t refund_requests_due_soon = 0;
  // These three leave out replays, and refreshes that are not due yet.
  int64_t tasks_pending = 0;
  int64_t tasks_retried = 0;  // Pending after three or more leases.
  int64_t oldest_task_wait_seconds = 0;
  int64_t notifications_to_replay = 0;
};

absl::StatusOr<std::vector<Statistics>> ReadStatistics(Session& session);

}  // namespace entitled::storage
