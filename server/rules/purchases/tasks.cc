#include "server/rules/purchases/tasks.h"

#include "common/proto_time.h"
#include "server/rules/input.h"
#include "server/rules/purchases/refund_requests.h"

namespace entitled::rules {
namespace {

constexpr int64_t kLongestWaitSeconds = 3600;
constexpr int64_t kMostTasksLookedAt = 1000;

Task& NewTask(Books& books, Digest key, v1::Task::Kind kind, const Event& event, TransactionKey transaction) {
  return books.Create(
      Task{key, 1, kind, event.store, event.environment, event.app_id, event.purchase, transaction});
}

void Finish(Task& task) {
  task.finished = true;
  task.offer_time = {};
}

bool IsOverdue(Books& books, const Task& task) {
  if (task.kind != v1::Task::ANSWER_REFUND_REQUEST) return false;
  const RefundRequest* request = books.Find<RefundRequest>({task.purchase, task.transaction, task.event});
  return request != nullptr && request->respond_by_time < books.now;
}

}  // namespace

void OweAcknowledgement(Books& books, Purchase& purchase, const Transaction& transaction) {
  if (purchase.store != v1::PLAY_STORE || purchase.acknowledgement_settled || !transaction.granted()) return;
  // Google refunds what is never acknowledged, which is right for what no player can reach.
  const Fraction refunded = transaction.facts.refunded;
  if (refunded.part == refunded.whole || books.OpenAccount(transaction.owner).erased) return;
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

absl::StatusOr<std::vector<const Task*>> LeaseTasks(Books& books, const v1::LeaseTasksRequest& request) {
  RETURN_IF_ERROR(CheckStore(request.store()));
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
  // An outage leaves overdue tasks at the front, so look further if they are all that there is.
  const auto load = [&](int64_t limit) -> auto& {
    return books.Query(query::kTasksOnOffer, request.store(), request.app_id(), environment, books.now,
                       limit);
  };
  storage::LoadUntil(most, load, [&](const std::vector<Task>& offers, bool /*is_all*/) {
    for (const Task& offered : offers) {
      const Task* found = books.Find<Task>({offered.key});
      if (found == nullptr || !found->offer_time || found->offer_time > books.now) continue;
      if (IsOverdue(books, *found)) {
        Finish(books.Open<Task>(found->key));
      } else if (std::ssize(leased) < most) {
        Task& task = books.Open<Task>(found->key);
        task.offer_time = books.now.Plus(lease_micros);
        ++task.attempts;
        leased.push_back(&task);
      }
    }
    return !leased.empty() || std::ssize(offers) >= kMostTasksLookedAt || books.Missed();
  });
  return leased;
}

absl::StatusOr<v1::CompleteTaskResponse> CompleteTask(Books& books, const v1::CompleteTaskRequest& request) {
  using Report = v1::CompleteTaskRequest;
  const Digest key = Digest::FromHex(request.task_id());
  if (!key) return Invalid("task_id", "is not a task's; take it from LeaseTasks");
  if (request.result() == Report::RESULT_UNSPECIFIED || !Report::Result_IsValid(request.result())) {
    return Invalid("result", "must be DONE, RETRY or ABANDONED");
  }
  ASSIGN_OR_RETURN(const int64_t delay,
                   ReadDurationMicros("retry_delay", request.retry_delay(), 0, kLongestWaitSeconds));
  const Task* task = books.Find<Task>({key});
  if (task == nullptr) return NotFound("task_id names no task; take it from LeaseTasks");

  if (request.result() == Report::DONE) {
    if (!task->finished) Finish(books.Open<Task>(task->key));
    if (task->kind == v1::Task::ANSWER_REFUND_REQUEST) MarkAnswered(books, *task);
  } else if (request.attempt() == task->attempts && task->offer_time) {
    Task& changed = books.Open<Task>(task->key);
    changed.offer_time = books.now.Plus(delay);
    if (request.result() == Report::ABANDONED) Finish(changed);
  }
  return v1::CompleteTaskResponse();
}

}  // namespace entitled::rules
