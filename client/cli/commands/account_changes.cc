// Changes an account.

#include "client/cli/session.h"

namespace entitled::cli {
namespace {

// A command that calls one RPC and shows the balances after it.
template <typename Request, typename Response>
auto MovesCurrency(Rpc<Request, Response> rpc) {
  return [rpc](Session& session) {
    return session.CallAndPrint(rpc, [](const Response& response) { SayTable(response.balances()); });
  };
}

absl::Status RecordConsent(Session& session) {
  return session.CallAndPrint(&Client::SetConsent, [](const auto&) { Say("Recorded."); });
}

// It prints the token alone, so that a script can capture it.
absl::Status Link(Session& session) {
  return session.CallAndPrint(&Client::LinkAccount,
                              [](const auto& response) { Say(response.store_token()); });
}

absl::Status Merge(Session& session) {
  RETURN_IF_ERROR(session.Confirm(absl::StrCat(
      "Move everything of \"", session.Text("guest_account_id"), "\" into \"", session.Text("account_id"),
      "\" in ", v1::Environment_Name(session.environment()), "? This cannot be undone.")));
  return MovesCurrency(&Client::MergeAccounts)(session);
}

absl::Status Erase(Session& session) {
  RETURN_IF_ERROR(session.Confirm(absl::StrCat(
      "Erase \"", session.Text("account_id"),
      "\" and the guests merged into it, in production and the sandbox? This cannot be undone.")));
  return session.CallAndPrint(&Client::EraseAccount, [](const auto&) { Say("Erased."); });
}

}  // namespace

std::vector<Command> AccountChangeCommands() {
  const Parameter amounts{"AMOUNT", "amounts", "CURRENCY=NUMBER, once for each currency", true,
                          Parameter::Takes::kMany};
  const Parameter yes = Switch("-y,--yes", "yes", "Don't ask first");
  return {
      {"grant",
       "Give free currency",
       "alice gem=50 gold=200 --reason 'outage on 3 May' --request-id ticket-812",
       {kAccount, amounts, kReason, kRequestId},
       MovesCurrency(&Client::Grant)},
      {"spend",
       "Take currency: all of the amounts, or none",
       "alice gem=30 --reason sword",
       {kAccount, amounts, kReason, kRequestId},
       MovesCurrency(&Client::Spend)},
      {"exchange",
       "Spend currency for a catalog product",
       "alice gold_1000 --quantity 2",
       {kAccount,
        {"PRODUCT", "product_id", "A product in the catalog"},
        {"AMOUNT", "amounts",
         "CURRENCY=NUMBER for the whole quantity (default: the catalog's price). Another price needs the "
         "role GRANT",
         false, Parameter::Takes::kMany},
        Optional("--quantity", "quantity", "How many units (default: 1)"),
        kReason,
        kRequestId},
       MovesCurrency(&Client::Exchange)},
      {"reverse-spend",
       "Undo a spend or an exchange",
       "alice order-17 --reason 'bought by mistake'",
       {kAccount,
        {"SPEND", "spend_request_id", "Its request id, which `account entries` shows"},
        kReason,
        kRequestId},
       MovesCurrency(&Client::ReverseSpend)},
      {"forgive-debt",
       "Write off what a refund could not take back",
       "alice gem --reason goodwill",
       {kAccount,
        {"CURRENCY", "currency", "A currency in the catalog"},
        Optional("--amount", "amount", "How much (default: all)"),
        {"--reason", "reason", "Why, for the record"},
        kRequestId},
       MovesCurrency(&Client::ForgiveDebt)},
      {"consent",
       "Record whether a player lets refund evidence go to the stores",
       "alice yes",
       {kAccount, {"ANSWER", "consented", "yes or no"}, kRequestId},
       RecordConsent},
      {.verb = "link",
       .help =
           "Make the purchases that name a token belong to a player, in both environments. Prints the token",
       .example = "alice",
       .parameters = {kAccount, Optional("TOKEN", "store_token",
                                         "Apple's appAccountToken or Google's obfuscated account id "
                                         "(default: the account's own token)")},
       .run = Link,
       .both_environments = true},
      {"merge",
       "Move a guest's purchases, currency and debt into an account, for good",
       "guest-41 alice",
       {{"GUEST", "guest_account_id", "The account that is emptied"},
        {"ACCOUNT", "account_id", "The account that stays"},
        kReason,
        kRequestId,
        yes},
       Merge},
      {.verb = "erase",
       .help = "Remove a player's id and payloads from both environments, for good",
       .example = "alice",
       .parameters = {kAccount, yes},
       .run = Erase,
       .both_environments = true},
  };
}

Noun PromotionNoun() {
  const auto grant = [](Session& session) {
    return session.CallAndPrint(&Client::GrantPromotion, [](const auto& response) {
      Say("Granted until ", FormatTime(response.expire_time()), ".");
    });
  };
  const auto revoke = [](Session& session) {
    return session.CallAndPrint(&Client::RevokePromotion,
                                [](const auto& response) { Say("Promotions ended: ", response.revoked()); });
  };
  return {"promotion",
          "Give access without a purchase, or take it away",
          {{"grant",
            "Give an entitlement for a time",
            "alice vip --for 7d",
            {kAccount, kEntitlement, Optional("--for", "duration", "How long, such as 12h or 7d"),
             Optional("--until", "expire_time", "Or when it ends, such as 2030-01-31"), kReason, kRequestId},
            grant},
           {"revoke",
            "End a player's promotions for an entitlement. Purchases keep their access",
            "alice vip",
            {kAccount, kEntitlement, kReason, kRequestId},
            revoke}}};
}

}  // namespace entitled::cli
