// What is owed to the stores: answers to refund requests, and the tasks that carry them.

#include "absl/time/clock.h"
#include "client/cli/session.h"
#include "client/cli/stores.h"
#include "client/cli/values.h"
#include "common/proto_time.h"

namespace entitled::cli {
namespace {

absl::Status ListRefunds(Session& session) {
  v1::ListRefundRequestsRequest request;
  if (!session.Has("all")) request.set_state(v1::RefundRequest::OPEN);
  if (session.Has("within")) {
    ASSIGN_OR_RETURN(const absl::Duration within, ParseSpan(session.Text("within")));
    *request.mutable_respond_before_time() = ToProto(absl::Now() + within);
  }
  return session.PrintList(&Client::ListRefundRequests, &v1::ListRefundRequestsResponse::refund_requests,
                           request);
}

absl::Status LeaseSome(Session& session) {
  return session.CallAndPrint(&Client::LeaseTasks, [](const auto& response) { SayTable(response.tasks()); });
}

absl::Status CompleteOne(Session& session) {
  return session.CallAndPrint(&Client::CompleteTask, [](const auto&) { Say("Reported."); });
}

}  // namespace

Noun RefundsNoun() {
  return {"refunds",
          "The refund requests that the stores ask about",
          {{"list",
            "Open requests with their evidence, least time left first",
            "--within 2h",
            {Optional("--account", "account_id", "Only this player's"),
             Optional("--within", "within", "Only those due within this long, such as 2h"),
             Optional("--state", "state", "open (the default), answered, overdue or closed"),
             Switch("--all", "all", "Every state"), kLimit},
            ListRefunds}}};
}

Noun TasksNoun() {
  return {"tasks",
          "Do an edge's work by hand: the answers, acknowledgements and questions for a store",
          {{"lease",
            "Take waiting tasks. No edge gets them until the lease ends",
            "play_store com.example.game --for 10m",
            {StoreParameter(),
             {"APP", "app_id", "The bundle id or package name"},
             Optional("--max", "max_tasks", "How many (default: 10)"),
             Optional("--for", "lease_duration", "How long (default: 1m)")},
            LeaseSome},
           {"complete",
            "Report on a leased task",
            "TASK 1 done",
            {{"TASK", "task_id", "As `tasks lease` shows it"},
             {"ATTEMPT", "attempt", "As `tasks lease` shows it"},
             {"RESULT", "result", "done, retry or abandoned"},
             Optional("--after", "retry_delay", "For retry: when to offer it again, such as 5m"),
             Optional("--purchase", "purchase_ids",
                      "For a refresh that is done: the purchase that the store showed"),
             Optional("--problem", "problem", "For a refresh that is not done: why not")},
            CompleteOne}}};
}

}  // namespace entitled::cli
