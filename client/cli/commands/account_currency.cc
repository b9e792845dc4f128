// Moves an account's currency.

#include "client/cli/purchase_lookup.h"
#include "client/cli/session.h"

namespace entitled::cli {
namespace {

absl::Status GrantCurrency(Session& session) {
  v1::GrantRequest request;
  if (session.Has("id")) {
    ASSIGN_OR_RETURN(*request.mutable_reward_for(), RequireTransaction(session));
  } else if (session.Has("store") || session.Has("item")) {
    return absl::InvalidArgumentError("--store and --item go with --reward-for");
  }
  return session.CallAndPrint(&Client::Grant, kSayBalances, request);
}

// `capture` and `release` need the request id, which may have been made up here.
absl::Status ReserveCurrency(Session& session) {
  ASSIGN_OR_RETURN(const auto request, session.Fill<v1::ReserveRequest>());
  ASSIGN_OR_RETURN(const auto response, session.client().Reserve(request));
  if (session.json()) {
    Session::PrintJson(JsonObject({{"reserve_request_id", JsonString(request.request_id())},
                                   {"end_time", Json(response.end_time())},
                                   {"balances", JsonArray(response.balances())}}));
    return absl::OkStatus();
  }
  SayFields({{"Reservation", request.request_id()}, {"Until", FormatTime(response.end_time())}});
  SaySection("Balances", response.balances());
  return absl::OkStatus();
}

// A command that calls one RPC and shows the balances after it.
template <typename Request, typename Response>
auto MovesCurrency(Rpc<Request, Response> rpc) {
  return [rpc](Session& session) { return session.CallAndPrint(rpc, kSayBalances); };
}

Parameter Amounts(std::string help = "CURRENCY=NUMBER, once for each currency", bool required = true) {
  return {"AMOUNT", "amounts", std::move(help), required, Parameter::Takes::kMany};
}

std::vector<Command> GrantCommands() {
  return {
      {"grant",
       "Give free currency",
       "alice gem=50 gold=200 --reason 'outage on 3 May' --request-id ticket-812",
       {kAccount, Amounts(), kExpiry,
        Optional("--reward-for", "id",
                 "A transaction or order id of the player's. If that is refunded, the grant is taken back"),
        Optional("--store", "store", "For --reward-for: the store, if the id fits several"),
        Optional("--item", "item", "For --reward-for: the item, if the order has several"), kReason,
        kRequestId},
       GrantCurrency},
      {"reverse-grant",
       "Take a grant back. What was spent of it becomes debt",
       "alice ticket-812 --reason 'wrong player'",
       {kAccount,
        {"GRANT", "grant_request_id", "Its request id, which `account entries` shows"},
        kReason,
        kRequestId},
       MovesCurrency(&Client::ReverseGrant)},
      {"forgive-debt",
       "Write off what a refund could not take back",
       "alice gem --reason goodwill",
       {kAccount,
        {"CURRENCY", "currency", "A currency in the catalog"},
        Optional("--amount", "amount", "How much (default: all)"),
        {"--reason", "reason", "Why, for the record"},
        kRequestId},
       MovesCurrency(&Client::ForgiveDebt)}};
}

std::vector<Command> SpendCommands() {
  return {
      {"spend",
       "Take currency: all of the amounts, or none",
       "alice gem=30 --reason tip --creator creator-1=50%",
       {kAccount, Amounts(), Switch("--paid-only", "paid_only", "Draw only on currency that was bought"),
        Repeated("--creator", "creator_shares",
                 "CREATOR=PERCENT%: they earn this part of what the paid units cost. Once for each creator"),
        kReason, kRequestId},
       MovesCurrency(&Client::Spend)},
      {"exchange",
       "Spend currency for a catalog product",
       "alice gold_1000 --quantity 2",
       {kAccount,
        {"PRODUCT", "product_id", "A product in the catalog"},
        Amounts("CURRENCY=NUMBER for the whole quantity (default: the catalog's price). Another price needs "
                "the role GRANT",
                /*required=*/false),
        Optional("--quantity", "quantity", "How many units (default: 1)"),
        kReason,
        kRequestId},
       MovesCurrency(&Client::Exchange)},
      {"gift",
       "Give another player currency that this one bought",
       "alice bob gem=40",
       {kAccount, {"TO", "to_account_id", "Who gets it"}, Amounts(), kReason, kRequestId},
       MovesCurrency(&Client::Gift)},
      {"reverse-spend",
       "Undo a spend, an exchange, a gift or a captured reservation",
       "alice order-17 --reason 'bought by mistake'",
       {kAccount,
        {"SPEND", "spend_request_id", "Its request id, which `account entries` shows"},
        kReason,
        kRequestId},
       MovesCurrency(&Client::ReverseSpend)}};
}

std::vector<Command> ReservationCommands() {
  const Parameter reservation{"RESERVATION", "reserve_request_id",
                              "The request id of `reserve`, which `account show` lists"};
  return {{"reserve",
           "Set currency aside. It comes back unless it is captured in time",
           "alice gem=40 --for 10m --request-id bid-7",
           {kAccount, Amounts(), {"--for", "duration", "How long, such as 10m or 2d"}, kReason, kRequestId},
           ReserveCurrency},
          {"capture",
           "Keep all or part of a reservation as spent, and return the rest",
           "alice bid-7 gem=25",
           {kAccount, reservation, Amounts("CURRENCY=NUMBER to keep (default: all)", /*required=*/false),
            kReason, kRequestId},
           MovesCurrency(&Client::Capture)},
          {"release",
           "Return all of a reservation",
           "alice bid-7",
           {kAccount, reservation, kReason, kRequestId},
           MovesCurrency(&Client::Release)}};
}

}  // namespace

std::vector<Command> AccountCurrencyCommands() {
  std::vector<Command> all;
  for (const auto& group : {GrantCommands(), SpendCommands(), ReservationCommands()})
    all.insert(all.end(), group.begin(), group.end());
  return all;
}

}  // namespace entitled::cli
