#include "edge/relay/recovery.h"

#include <glog/logging.h>

#include "absl/time/clock.h"
#include "edge/base/errors.h"
#include "edge/base/metrics.h"
#include "edge/http/store_client.h"

namespace entitled::edge {

absl::Time Recovery::Since(absl::Duration retention) const {
  // Every page repeats this time, so it must still be in range for the last one.
  const absl::Time oldest = absl::Now() - retention + absl::Hours(2);
  LOG_IF(WARNING, scope_.since < oldest - absl::Hours(3))
      << "the store keeps these records for " << absl::ToInt64Hours(retention) / 24
      << " days; older ones cannot be read";
  return std::max(scope_.since, oldest);
}

absl::Status Recovery::SleepUntil(absl::Time time) const {
  return stop_.WaitForNotificationWithDeadline(time) ? absl::CancelledError("stopped") : absl::OkStatus();
}

template <typename Step>
auto Recovery::Patiently(const Step& step, absl::Duration least_pause) const {
  constexpr int kAttempts = 7;
  absl::Duration pause = std::max(least_pause, absl::Milliseconds(250));
  for (int attempt = 1;; ++attempt, pause *= 2) {
    auto result = step();
    if (!absl::IsUnavailable(result.status()) || attempt == kAttempts) return result;
    LOG(WARNING) << "will try again: " << result.status().message();
    const absl::Status slept = SleepUntil(std::max(RetryTime(result.status()), absl::Now() + pause));
    if (!slept.ok()) return decltype(result)(slept);
  }
}

absl::Status Recovery::Read(const List& list) {
  for (std::string token;;) {
    ASSIGN_OR_RETURN(const Json page, Patiently([&] { return list.fetch_page(token); }, list.spacing));
    const absl::Time next_page_time = absl::Now() + list.spacing;
    for (const Json& record : page[list.records_field].items()) {
      if (stop_.HasBeenNotified()) break;
      const absl::StatusOr<v1::Outcome> outcome =
          Patiently([&] { return list.deliver(record); }, absl::ZeroDuration());
      if (IsRefusal(outcome.status())) {
        LOG(WARNING) << "skipped a record: " << outcome.status().message();
        ++tally_.refused;
        continue;
      }
      RETURN_IF_ERROR(outcome.status());
      ++(*outcome == v1::DUPLICATE ? tally_.known : tally_.added);
    }
    std::string next = list.next_token(page);
    RETURN_IF_ERROR(SleepUntil(next.empty() ? absl::InfinitePast() : next_page_time));
    if (next.empty()) return absl::OkStatus();
    if (next == token) return StoreUnavailable("the store gave the same page token twice");
    token = std::move(next);
  }
}

void Sweep(Storefront& storefront, const std::string& app_id, absl::Duration interval, absl::Duration window,
           const absl::Notification& stop) {
  // A record can show up some time after the moment that it is filed under.
  constexpr absl::Duration kOverlap = absl::Hours(1);
  const char* store = storefront.label();
  absl::Time since = absl::Now() - window;
  do {
    const absl::Time start = absl::Now();
    Recovery recovery({.since = since, .undelivered_only = true}, stop);
    const absl::Status status = storefront.Recover(app_id, recovery);
    metrics::CountRecoveredEvents(store, recovery.tally().added);
    if (stop.HasBeenNotified()) return;
    metrics::CountSweep(store, status.ok() && recovery.tally().refused == 0 ? "ok" : "failed");
    LOG_IF(ERROR, !status.ok()) << "the sweep of " << store << " " << app_id
                                << " failed: " << status.message();
    LOG_IF(INFO, recovery.tally().added > 0)
        << "the sweep of " << store << " " << app_id << " recovered " << recovery.tally().added << " events";
    if (status.ok()) since = start - kOverlap;
  } while (!stop.WaitForNotificationWithTimeout(interval));
}

}  // namespace entitled::edge
