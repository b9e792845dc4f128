// Changes an account, apart from moving its currency.

#include "client/cli/session.h"

namespace entitled::cli {
namespace {

absl::Status Freeze(Session& session) {
  return session.CallAndPrint(&Client::FreezeAccount, [](const auto&) { Say("Frozen."); });
}

absl::Status Unfreeze(Session& session) {
  return session.CallAndPrint(&Client::UnfreezeAccount, [](const auto&) { Say("Unfrozen."); });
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
  return session.CallAndPrint(&Client::MergeAccounts, kSayBalances);
}

absl::Status Erase(Session& session) {
  RETURN_IF_ERROR(session.Confirm(absl::StrCat(
      "Erase \"", session.Text("account_id"),
      "\" and the guests merged into it, in production and the sandbox? This cannot be undone.")));
  return session.CallAndPrint(&Client::EraseAccount, [](const auto&) { Say("Erased."); });
}

}  // namespace

std::vector<Command> AccountChangeCommands() {
  const Parameter yes = Switch("-y,--yes", "yes", "Don't ask first");
  return {
      {"freeze",
       "Stop a player's spends, exchanges, reservations and gifts. Store events and grants still post",
       "alice --reason 'stolen card'",
       {kAccount, {"--reason", "reason", "Why, for the record"}, kRequestId},
       Freeze},
      {"unfreeze", "End a freeze", "alice", {kAccount, kReason, kRequestId}, Unfreeze},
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
