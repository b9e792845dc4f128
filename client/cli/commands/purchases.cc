#include "client/cli/event_reader.h"
#include "client/cli/session.h"

namespace entitled::cli {
namespace {

void SayPurchase(const v1::Purchase& purchase) {
  SayFields({{"Purchase", purchase.purchase_id()},
             {"Owner", purchase.account_id().empty() ? "nobody" : purchase.account_id()},
             {"Assigned", YesNo(purchase.assigned())},
             {"Replaces", purchase.replaces_purchase_id()}});
  const bool cut = purchase.transaction_count() > purchase.transactions_size();
  SaySection(cut ? absl::StrCat("The latest of its ", purchase.transaction_count(), " transactions")
                 : "Transactions",
             purchase.transactions());
}

absl::Status ShowPurchase(Session& session) {
  v1::GetPurchaseResponse whole;
  RETURN_IF_ERROR(session.ForEachPage(&Client::GetPurchase, [&](const v1::GetPurchaseResponse& page) {
    whole.MergeFrom(page);
    return true;
  }));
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
  if (session.printed() > 0) return absl::OkStatus();
  return absl::NotFoundError(absl::StrCat("no transaction, order or purchase in ",
                                          v1::Environment_Name(session.environment()), " has this id"));
}

absl::Status ListOwned(Session& session) {
  return session.PrintList(&Client::ListPurchases, &v1::ListPurchasesResponse::transactions);
}

absl::Status ListParked(Session& session) {
  return session.PrintList(&Client::ListParkedPurchases, &v1::ListParkedPurchasesResponse::transactions);
}

absl::Status Assign(Session& session) {
  return session.CallAndPrint(&Client::AssignPurchase,
                              [](const auto& response) { SayPurchase(response.purchase()); });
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
    SayFields({{"Outcome", v1::Outcome_Name(response.outcome())}, {"Owned", YesNo(response.owned())}});
    SaySection("Balances", response.balances());
  }
  return absl::OkStatus();
}

}  // namespace

Noun PurchasesNoun() {
  const Parameter purchase{"PURCHASE", "purchase_id",
                           "Apple's originalTransactionId or Google's purchaseToken"};
  return {"purchases",
          "Find purchases, and give them owners",
          {{"find",
            "Find a purchase by the id on a player's receipt",
            "GPA.3312-4455-6677-88990",
            {{"ID", "id", "A transaction, order or purchase id"}},
            FindPurchases},
           {"show",
            "A purchase, with its events and what each one did",
            "app_store 2000000123456789",
            {kStore, purchase},
            ShowPurchase},
           {"list", "The transactions that a player owns", "alice", {kAccount, kLimit}, ListOwned},
           {"parked", "What has not taken effect yet, and what each waits for", "", {kLimit}, ListParked},
           {"assign",
            "Give a purchase to an account, whatever its events say. Its grants move",
            "app_store 2000000123456789 alice --reason 'ticket 812'",
            {kStore, purchase, kAccount, kReason, kRequestId},
            Assign},
           {"claim",
            "Store a verified receipt's events for a player. Exits with 1 if someone else owns it",
            "alice receipt.jsonl",
            {kAccount, {"FILE", "file", "The events of one purchase, as JSON Lines"}},
            Claim}}};
}

}  // namespace entitled::cli
