#include "server/rules/purchases/tasks.h"

#include <algorithm>

#include "common/proto_time.h"
#include "server/rules/input.h"
#include "server/rules/purchases/grant.h"
#include "server/rules/purchases/refresh.h"
#include "server/rules/purchases/refund_requests.h"

namespace entitled::rules {
namespace {

constexpr int64_t kLongestWaitSeconds = 3600;
constexpr int64_t kMostTasksLookedAt = 1000;
constexpr int64_t kMostFoundPurchases = 100;
// Each brings up to 64 KiB of payload, and an answer must stay well within 4 MiB.
constexpr int64_t kMostLeasedReplays = 16;

Task& NewTask(Books& books, Digest key, v1::Task::Kind kind, const Event& event, TransactionKey transaction) {
  return books.Create(
      Task{key, 1, kind, event.store, event.environment, event.app_id, event.purchase, transaction});
}

void Finish(Task& task) {
  task.finished = true;
  task.offer_time = {};
}

// A task whose time has come may no longer be needed, or not yet. Returns whether it is needed now.
bool ReviewDueTask(Books& books, Task& task) {
  if (IsScheduledRefresh(task)) RescheduleRefresh(books, task, /*just_asked=*/false);
  if (task.kind == v1::Task::ANSWER_REFUND_REQUEST) {
    books.Prefetch<Purchase>({task.purchase});
    const RefundRequest* request = books.Find<RefundRequest>({task.purchase, task.transaction, task.event});
    if (request != nullptr && request->respond_by_time < books.now) Finish(task);
  }
  return task.offer_time && task.offer_time <= books.now;
}

absl::Status CheckReport(const v1::CompleteTaskRequest& report) {
  using Report = v1::CompleteTaskRequest;
  if (report.result() == Report::RESULT_UNSPECIFIED || !Report::Result_IsValid(report.result())) {
    return Invalid("result", "must be DONE, RETRY or ABANDONED");
  }
  RETURN_IF_ERROR(
      CheckRange("the number of purchase_ids", report.purchase_ids_size(), 0, kMostFoundPurchases));
  for (const std::string& id : report.purchase_ids())
    RETURN_IF_ERROR(CheckId("purchase_ids", id, limits::kPurchaseIdBytes));
  return CheckText("problem", report.problem());
}

}  // namespace

void OweAcknowledgement(Books& books, Purchase& purchase, const Transaction& transaction) {
  if (purchase.store.kind != v1::PLAY_STORE || purchase.acknowledgement_settled || !transaction.granted() ||
      transaction.before_cutover())
    return;
  // Google refunds what is never acknowledged, which is right for what no player can reach.
  const Fraction refunded = transaction.facts.refunded;
  const v1::Product* product = ProductOf(books, transaction);
  const bool is_consumable = product == nullptr || product->kind() == v1::Product::CONSUMABLE;
  const AccountKey player = is_consumable ? transaction.owner : transaction.access_holder();
  if (refunded.part == refunded.whole || transaction.facts.charged_back || books.OpenAccount(player).erased)
    return;
  const Event* event = books.EventAt(purchase.key, transaction.term_events.front());
  if (event == nullptr) return;
  purchase.acknowledgement_settled = true;
  NewTask(books, purchase.key, v1::Task::ACKNOWLEDGE_PURCHASE, *event, transaction.key).offer_time =
      books.now;
}

void OweAnswer(Books& books, const RefundRequest& request, bool wanted) {
  const Event* event = books.new_event;
  const Task* task = books.Peek<Task>({request.event});
  if (task == nullptr && event != nullptr && event->key == request.event) {
    Task& made = NewTask(books, request.event, v1::Task::ANSWER_REFUND_REQUEST, *event, request.transaction);
    made.event = request.event;
  }
  task = books.Find<Task>({request.event});
  if (task == nullptr)
    return books.ReportContradiction(request.purchase, "the task of a refund request is missing");
  if (task->finished || wanted == static_cast<bool>(task->offer_time)) return;
  books.Open<Task>(task->key).offer_time = wanted ? books.now : Instant();
}

void OweReplay(Books& books, const Event& notice) {
  Task& task = NewTask(books, notice.key, v1::Task::REPLAY_NOTIFICATION, notice, {});
  task.event = notice.key;
  task.offer_time = books.now;
}

absl::StatusOr<std::vector<const Task*>> LeaseTasks(Books& books, const v1::LeaseTasksRequest& request) {
  ASSIGN_OR_RETURN(const StoreId store, ReadStore(request));
  RETURN_IF_ERROR(CheckId("app_id", request.app_id()));
  ASSIGN_OR_RETURN(const v1::Environment environment, ReadEnvironment(request.environment()));
  RETURN_IF_ERROR(CheckRange("max_tasks", request.max_tasks(), 0, std::numeric_limits<int32_t>::max()));
  int64_t lease_micros = 60 * storage::kSecondMicros;
  if (request.has_lease_duration()) {
    ASSIGN_OR_RETURN(lease_micros,
                     ReadDurationMicros("lease_duration", request.lease_duration(), 0, kLongestWaitSeconds));
  }
  const int64_t most = request.max_tasks() == 0 ? 10 : std::min(request.max_tasks(), limits::kLeasedTasks);
  std::vector<const Task*> leased;
  int64_t replays = 0;
  const auto is_full = [&] { return std::ssize(leased) == most || replays == kMostLeasedReplays; };
  const auto lease = [&](const std::vector<Task>& offers) {
    for (const Task& offered : offers) {
      const Task* found = books.Find<Task>({offered.key});
      if (is_full() || found == nullptr || found != books.Stored<Task>({offered.key})) continue;
      if (!found->offer_time || found->offer_time > books.now) continue;
      Task& task = books.Open<Task>(found->key);
      if (!ReviewDueTask(books, task)) continue;
      task.offer_time = books.now.Plus(lease_micros);
      ++task.attempts;
      leased.push_back(&task);
      if (task.kind == v1::Task::REPLAY_NOTIFICATION) ++replays;
    }
  };
  // The queries depend on the time, which comes with the first load.
  if (books.Missed()) return leased;
  lease(books.Query(query::kTasksOnOfferToAnyApp, store.kind, store.name, environment, books.now, most));
  // Many of those at the front may turn out not to be needed, so look further until there are enough.
  const auto load = [&](int64_t limit) -> auto& {
    return books.Query(query::kTasksOnOffer, store.kind, store.name, request.app_id(), environment, books.now,
                       limit);
  };
  storage::LoadUntil(most, load, [&](const std::vector<Task>& offers, bool /*is_all*/) {
    lease(offers);
    return is_full() || std::ssize(offers) >= kMostTasksLookedAt || books.Missed();
  });
  return leased;
}

absl::StatusOr<v1::CompleteTaskResponse> CompleteTask(Books& books, const v1::CompleteTaskRequest& request) {
  using Report = v1::CompleteTaskRequest;
  const Digest key = Digest::FromHex(request.task_id());
  if (!key) return Invalid("task_id", "is not a task's; take it from LeaseTasks");
  RETURN_IF_ERROR(CheckReport(request));
  ASSIGN_OR_RETURN(const int64_t delay,
                   ReadDurationMicros("retry_delay", request.retry_delay(), 0, kLongestWaitSeconds));
  const Task* task = books.Find<Task>({key});
  if (task == nullptr) return NotFound("task_id names no task; take it from LeaseTasks");

  RETURN_IF_ERROR(books.CheckCallerMayUse(task->store));
  const bool done = request.result() == Report::DONE;
  if (done && task->kind == v1::Task::ANSWER_REFUND_REQUEST) MarkAnswered(books, *task);
  task = books.Find<Task>({key});
  // A refresh comes again, so a report on an earlier lease of it says nothing about this one.
  const bool is_current = request.attempt() == task->attempts && task->offer_time;
  if (task->finished || !(is_current || (done && task->kind != v1::Task::REFRESH_PURCHASE)))
    return v1::CompleteTaskResponse();

  Task& changed = books.Open<Task>(key);
  if (!changed.lookup_id.empty()) {
    changed.found_purchase_ids.assign(request.purchase_ids().begin(), request.purchase_ids().end());
    changed.problem = request.problem();
  }
  if (request.result() == Report::RETRY) {
    changed.offer_time = books.now.Plus(delay);
  } else if (IsScheduledRefresh(changed)) {
    RescheduleRefresh(books, changed, /*just_asked=*/true);
  } else {
    Finish(changed);
  }
  return v1::CompleteTaskResponse();
}

}  // namespace entitled::rules
