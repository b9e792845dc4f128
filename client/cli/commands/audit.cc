#include "client/cli/session.h"

namespace entitled::cli {
namespace {

absl::Status Conclude(Session& session, const std::string& checked) {
  if (session.printed() > 0) session.AnswerNo();
  if (!session.json()) Say("Checked ", checked, ". Differences: ", session.printed());
  return absl::OkStatus();
}

absl::Status AuditOne(Session& session) {
  ASSIGN_OR_RETURN(const auto response, session.Call(&Client::AuditAccount));
  session.PrintItems(response.differences());
  return Conclude(session, session.Text("account_id"));
}

absl::Status AuditAll(Session& session) {
  ASSIGN_OR_RETURN(const auto request, session.Fill<v1::AuditAllAccountsRequest>());
  std::string checked;
  ProgressBar progress;
  RETURN_IF_ERROR(session.client().AuditAllAccounts(request, [&](const v1::AuditAllAccountsResponse& step) {
    if (!step.differences().empty()) progress.Clear();
    const bool go_on = session.PrintItems(step.differences());
    checked = absl::StrCat(step.accounts(), " accounts and ", step.purchases(), " purchases");
    progress.Show(step.percent() / 100.0, checked);
    return go_on;
  }));
  progress.Clear();
  return Conclude(session, checked);
}

}  // namespace

Noun AuditNoun() {
  return {"audit",
          "Work the books out again from events and requests. Exits with 1 if they differ",
          {{"account", "One account", "alice", {kAccount}, AuditOne},
           {"all", "Every account and purchase of one environment. Safe under load", "", {}, AuditAll}}};
}

}  // namespace entitled::cli
