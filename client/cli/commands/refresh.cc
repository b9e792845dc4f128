// Has an edge ask the store about a purchase, and waits for what it learns.

#include <vector>

#include "absl/time/clock.h"
#include "client/cli/purchase_lookup.h"
#include "client/cli/session.h"
#include "client/cli/stores.h"
#include "client/cli/values.h"

namespace entitled::cli {
namespace {

constexpr char kDefaultWait[] = "30s";
constexpr absl::Duration kPollInterval = absl::Milliseconds(200);

absl::Status StillWaiting(const v1::GetRefreshResponse& state, const std::string& wait) {
  std::string what;
  if (state.attempts() == 0) {
    what = absl::StrCat("no edge took the task within ", wait,
                        ". Check that an entitled-edge is running with this store's API key, for this app");
  } else if (state.problem().empty()) {
    what = absl::StrCat("an edge took the task, but did not finish it within ", wait);
  } else {
    what = absl::StrCat("the edge has no answer from the store after ", wait, ": ", state.problem());
  }
  return absl::AbortedError(what + ". The task stays queued, and it is safe to run this again");
}

absl::StatusOr<v1::GetRefreshResponse> RefreshAndWait(Session& session,
                                                      const v1::RefreshPurchaseRequest& request) {
  const std::string wait = session.Has("wait") ? session.Text("wait") : kDefaultWait;
  ASSIGN_OR_RETURN(const absl::Duration patience, ParseSpan(wait));
  ASSIGN_OR_RETURN(const auto task, session.client().RefreshPurchase(request));
  v1::GetRefreshRequest poll;
  poll.set_task_id(task.task_id());
  ProgressBar progress;
  for (const absl::Time give_up = absl::Now() + patience;; absl::SleepFor(kPollInterval)) {
    ASSIGN_OR_RETURN(v1::GetRefreshResponse state, session.client().GetRefresh(poll));
    if (state.finished()) return state;
    if (absl::Now() >= give_up) return StillWaiting(state, wait);
    progress.Show(std::nullopt,
                  state.attempts() == 0 ? "Waiting for an edge" : "An edge is asking the store");
  }
}

absl::Status Refresh(Session& session) {
  ASSIGN_OR_RETURN(auto request, session.Fill<v1::RefreshPurchaseRequest>());
  // An id that the service does not know goes to the store as it was typed.
  ASSIGN_OR_RETURN(const std::optional<std::string> known_id, LookUpPurchase(session));
  if (known_id) request.set_id(*known_id);
  ASSIGN_OR_RETURN(const std::string elsewhere, MatchInOtherEnvironment(session));
  if (!known_id && !elsewhere.empty()) Remark(elsewhere);

  ASSIGN_OR_RETURN(const v1::GetRefreshResponse result, RefreshAndWait(session, request));
  if (result.purchase_ids().empty()) {
    return absl::NotFoundError(
        JoinParts({"the store showed no purchase for this id", result.problem()}, ": "));
  }
  std::vector<v1::Purchase> purchases;
  for (const std::string& purchase_id : result.purchase_ids()) {
    absl::StatusOr<v1::Purchase> purchase = FetchPurchase(session, purchase_id);
    if (absl::IsNotFound(purchase.status())) {
      Remark("The store showed ", purchase_id, ", but nothing of it is stored in ",
             v1::Environment_Name(session.environment()), ". It may be unpaid, or in the other environment.");
      continue;
    }
    ASSIGN_OR_RETURN(purchases.emplace_back(), std::move(purchase));
  }
  if (purchases.empty()) session.AnswerNo();
  if (session.json()) {
    Session::PrintJson(JsonObject({{"purchases", JsonArray(purchases)}}));
    return absl::OkStatus();
  }
  for (const v1::Purchase& purchase : purchases) {
    if (&purchase != &purchases.front()) Say();
    SayPurchase(purchase);
  }
  return absl::OkStatus();
}

}  // namespace

Command RefreshCommand() {
  return {"refresh",
          "Have an edge ask the store about a purchase now, and show the result",
          "app_store MK5TTTVWJH",
          {StoreParameter(),
           {"ID", "id", "Any id that `find` takes, or the order id in a player's e-mail from Apple"},
           Optional("--app", "app_id",
                    "For an id that the service does not know: the app to look in (default: all)"),
           Optional("--wait", "wait",
                    absl::StrCat("How long to wait for the edge (default: ", kDefaultWait, ")"))},
          Refresh};
}

}  // namespace entitled::cli
