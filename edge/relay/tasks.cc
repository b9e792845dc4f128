#include "edge/relay/tasks.h"

#include <glog/logging.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/time/clock.h"
#include "common/limits.h"
#include "common/proto_time.h"
#include "edge/base/errors.h"
#include "edge/base/metrics.h"
#include "edge/http/store_client.h"

namespace entitled::edge {
namespace {

constexpr int kTasksAtOnce = 10;
constexpr int kMostReportedPurchases = 100;
// Keeps an app to 40 calls a second, where each store allows 50.
constexpr absl::Duration kLeastRound = absl::Milliseconds(250);
// A refresh or a replay can take several calls, and must leave most of the quota to live traffic.
constexpr absl::Duration kTimePerLookup = absl::Milliseconds(100);
constexpr absl::Duration kIdleRound = absl::Seconds(1);

bool IsLookup(const v1::Task& task) {
  return task.kind() == v1::Task::REFRESH_PURCHASE || task.kind() == v1::Task::REPLAY_NOTIFICATION;
}

// A store heeds one answer. The purchase may be about to arrive or to find its owner, so "not delivered" is
// said only near the deadline.
bool TooEarlyToAnswer(const v1::Task& task) {
  return task.kind() == v1::Task::ANSWER_REFUND_REQUEST && !task.refund_request().delivered() &&
         absl::Now() < FromProto(task.refund_request().respond_by_time()) - absl::Hours(1);
}

// A task that names no app is tried in each, until the store knows its id. An app that could not be asked
// may be the right one, so its error outweighs the others' refusals.
absl::StatusOr<PurchaseIds> PerformInItsApp(Storefront& storefront, v1::Task task) {
  if (!task.app_id().empty()) return storefront.Perform(task);
  absl::Status failure;
  for (const std::string& app_id : storefront.api_apps()) {
    task.set_app_id(app_id);
    absl::StatusOr<PurchaseIds> found = storefront.Perform(task);
    if (found.ok()) return found;
    if (failure.ok() || !IsRefusal(found.status())) failure = found.status();
  }
  return failure;
}

void DoTask(const Client& client, Storefront& storefront, const v1::Task& task) {
  const char* store = storefront.label();
  const bool early = TooEarlyToAnswer(task);
  const absl::StatusOr<PurchaseIds> found =
      early ? absl::UnavailableError("") : PerformInItsApp(storefront, task);
  const absl::Status& status = found.status();

  v1::CompleteTaskRequest report;
  report.set_task_id(task.task_id());
  report.set_attempt(task.attempt());
  report.set_problem(absl::CEscape(status.message()).substr(0, limits::kNameBytes));
  if (status.ok()) {
    for (const std::string& id : *found) {
      if (report.purchase_ids_size() < kMostReportedPurchases) report.add_purchase_ids(id);
    }
    report.set_result(v1::CompleteTaskRequest::DONE);
    metrics::CountTask(store, "done");
  } else if (IsRefusal(status) && task.kind() == v1::Task::REFRESH_PURCHASE) {
    // Most likely a mistyped id, or a purchase so old that the store has dropped it.
    report.set_result(v1::CompleteTaskRequest::ABANDONED);
    metrics::CountTask(store, "not_found");
  } else if (IsRefusal(status)) {
    report.set_result(v1::CompleteTaskRequest::ABANDONED);
    metrics::CountTask(store, "abandoned");
    LOG(ERROR) << "gave up a task to " << v1::Task::Kind_Name(task.kind()) << ": " << status.message();
  } else {
    report.set_result(v1::CompleteTaskRequest::RETRY);
    const absl::Duration backoff = absl::Seconds(1 << std::clamp<int64_t>(task.attempt() - 1, 0, 9));
    *report.mutable_retry_delay() =
        ToProto(std::clamp(RetryTime(status) - absl::Now(), backoff, absl::Hours(1)));
    if (!early) {
      metrics::CountTask(store, "retry");
      LOG_EVERY_T(WARNING, 1) << "will try again to " << v1::Task::Kind_Name(task.kind()) << ": "
                              << status.message();
    }
  }
  // If this fails the lease runs out, and the task is done again.
  const absl::Status reported = client.CompleteTask(report).status();
  LOG_IF(WARNING, !reported.ok()) << "cannot report on a task: " << absl::CEscape(reported.ToString());
}

}  // namespace

void WorkOnTasks(const Client& client, Storefront& storefront, const std::string& app_id,
                 v1::Environment environment, const absl::Notification& stop) {
  v1::LeaseTasksRequest request;
  request.set_store(storefront.store());
  request.set_app_id(app_id);
  request.set_environment(environment);
  request.set_max_tasks(kTasksAtOnce);
  for (absl::Time next_round = absl::Now(); !stop.WaitForNotificationWithDeadline(next_round);) {
    const absl::StatusOr<v1::LeaseTasksResponse> leased = client.LeaseTasks(request);
    const bool more = leased.ok() && leased->tasks_size() == kTasksAtOnce;
    next_round = absl::Now() + (more && environment == v1::PRODUCTION ? kLeastRound : kIdleRound);
    if (!leased.ok()) {
      LOG_EVERY_T(WARNING, 60) << "cannot lease tasks: " << absl::CEscape(leased.status().ToString());
      continue;
    }
    const auto lookups = std::count_if(leased->tasks().begin(), leased->tasks().end(), IsLookup);
    next_round = std::max(next_round, absl::Now() + kTimePerLookup * lookups);
    std::vector<std::jthread> workers;
    for (const v1::Task& task : leased->tasks()) {
      workers.emplace_back([&] { DoTask(client, storefront, task); });
    }
  }
}

}  // namespace entitled::edge
