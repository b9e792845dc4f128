// Finds purchases, and changes whose they are.

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/cli/event_reader.h"
#include "client/cli/purchase_lookup.h"
#include "client/cli/session.h"
#include "client/cli/stores.h"

namespace entitled::cli {
namespace {

constexpr auto kSayPurchase = [](const auto& response) { SayPurchase(response.purchase()); };

absl::Status ShowPurchase(Session& session) {
  v1::GetPurchaseRequest request;
  ASSIGN_OR_RETURN(*request.mutable_purchase_id(), RequirePurchase(session));
  v1::GetPurchaseResponse whole;
  const auto merge = [&](const v1::GetPurchaseResponse& page) {
    whole.MergeFrom(page);
    return true;
  };
  RETURN_IF_ERROR(session.ForEachPage(&Client::GetPurchase, merge, request));
  whole.clear_next_page_token();
  if (session.json()) {
    Session::PrintJson(Json(whole));
  } else {
    SayPurchase(whole.purchase());
    SaySection("Events", whole.events());
  }
  return absl::OkStatus();
}

absl::Status FindPurchases(Session& session) {
  RETURN_IF_ERROR(session.PrintList(&Client::FindPurchases, &v1::FindPurchasesResponse::transactions));
  if (session.printed() == 0) return UnknownPurchase(session);
  ASSIGN_OR_RETURN(const std::string elsewhere, MatchInOtherEnvironment(session));
  if (!elsewhere.empty()) Remark(elsewhere);
  return absl::OkStatus();
}

absl::Status ListOwned(Session& session) {
  return session.PrintList(&Client::ListPurchases, &v1::ListPurchasesResponse::transactions);
}

absl::Status ListParked(Session& session) {
  return session.PrintList(&Client::ListParkedPurchases, &v1::ListParkedPurchasesResponse::transactions);
}

// The purchase that will arrive under the typed id, for `assign --ahead`.
absl::StatusOr<std::string> FuturePurchase(Session& session) {
  ASSIGN_OR_RETURN(const auto typed, session.Fill<v1::GetPurchaseRequest>());
  const std::string id = session.Text("id");
  if (typed.store() == v1::PLAY_STORE && absl::StartsWithIgnoreCase(absl::StripAsciiWhitespace(id), "GPA.")) {
    return absl::InvalidArgumentError(
        "this is an order number, and no purchase will arrive under it; --ahead takes Google's "
        "purchaseToken");
  }
  return id;
}

absl::Status Assign(Session& session) {
  absl::StatusOr<std::string> purchase_id = RequirePurchase(session);
  if (absl::IsNotFound(purchase_id.status())) {
    if (!session.Has("ahead")) {
      return absl::NotFoundError(absl::StrCat(purchase_id.status().message(),
                                              " To assign a purchase before it arrives, add --ahead."));
    }
    purchase_id = FuturePurchase(session);
  }
  v1::AssignPurchaseRequest request;
  ASSIGN_OR_RETURN(*request.mutable_purchase_id(), purchase_id);
  return session.CallAndPrint(&Client::AssignPurchase, kSayPurchase, request);
}

absl::Status HandOver(Session& session) {
  v1::HandOverPurchaseRequest request;
  ASSIGN_OR_RETURN(*request.mutable_purchase_id(), RequirePurchase(session));
  return session.CallAndPrint(&Client::HandOverPurchase, kSayPurchase, request);
}

absl::Status Claim(Session& session) {
  ASSIGN_OR_RETURN(EventReader reader, EventReader::Open(session.Text("file"), session.environment()));
  v1::ClaimPurchaseRequest request;
  // One too many is enough for the service to say so.
  while (request.events_size() <= limits::kClaimEvents) {
    ASSIGN_OR_RETURN(const std::optional<EventReader::Line> line, reader.Next());
    if (!line) break;
    if (!line->event.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", line->number, ": ", line->event.status().message()));
    }
    *request.add_events() = *line->event;
  }
  ASSIGN_OR_RETURN(const auto response, session.Call(&Client::ClaimPurchase, request));
  if (!response.owned()) session.AnswerNo();
  if (session.json()) {
    Session::PrintJson(Json(response));
  } else {
    SayFields(
        {{"Outcome", v1::Outcome_Name(response.outcome())},
         {"Owned", YesNo(response.owned())},
         {"Note", response.owned_by_another() ? "it belongs to another account; see --take-over" : ""}});
    SaySection("Balances", response.balances());
  }
  return absl::OkStatus();
}

}  // namespace

Noun PurchasesNoun() {
  return {
      "purchases",
      "Find purchases, and give them owners",
      {{"find",
        "Find a purchase by the id on a player's receipt",
        "GPA.3312-4455-6677-88990",
        {kAnyPurchaseId},
        FindPurchases},
       {"show",
        "A purchase, with its events and what each one did",
        "app_store 2000000123456789",
        {StoreParameter(), kAnyPurchaseId},
        ShowPurchase},
       RefreshCommand(),
       {"list", "The transactions that a player owns", "alice", {kAccount, kLimit}, ListOwned},
       {"parked", "What has not taken effect yet, and what each waits for", "", {kLimit}, ListParked},
       {"assign",
        "Give a purchase to an account, whatever its events say. Its grants move",
        "app_store 2000000123456789 alice --reason 'ticket 812'",
        {StoreParameter(), kAnyPurchaseId, kAccount,
         Switch("--ahead", "ahead",
                "The purchase may not have arrived yet. ID is then its purchase id: "
                "Apple's originalTransactionId or Google's purchaseToken"),
         kReason, kRequestId},
        Assign},
       {"handover",
        "Pass a purchase's access and later renewals to an account. Currency that was granted stays",
        "app_store 2000000123456789 alice --reason 'ticket 812'",
        {StoreParameter(), kAnyPurchaseId, kAccount, kReason, kRequestId},
        HandOver},
       {"claim",
        "Store a verified receipt's events for a player. Exits with 1 if someone else owns it",
        "alice receipt.jsonl",
        {kAccount,
         {"FILE", "file", "The events of one purchase, as JSON Lines"},
         Switch("--take-over", "take_over", "If it belongs to another account, hand it over to this one")},
        Claim}}};
}

}  // namespace entitled::cli
