#pragma once

#include "absl/status/statusor.h"
#include "server/rules/currency/balances.h"
#include "server/rules/once.h"
#include "server/rules/purchases/settlement.h"

// What the requests that move currency inside the game have in common.
namespace entitled::rules {

using Amounts = google::protobuf::RepeatedPtrField<v1::Amount>;

// Checks the field `amounts`.
absl::Status CheckAmounts(const Catalog& catalog, const Amounts& amounts);

// Like Once, for a request whose answer is the balances that `act(account, record)` leaves.
template <typename Response, typename Message, typename Check, typename Act>
absl::StatusOr<Response> MoveOnce(Books& books, const Message& request, Check check, Act act) {
  return Once<Response>(books, request, check, [&](Account& account, Request& record, Response& response) {
    RETURN_IF_ERROR(act(account, record));
    ReleaseWaitingGrants(books);
    ListBalances(books.catalog(), books.Find<Account>({books.ResolveAccount(account.key)}),
                 *response.mutable_balances());
    return absl::OkStatus();
  });
}

// Refuses amounts that the account can't pay.
absl::Status CheckAvailable(const Account& account, const Amounts& amounts);

// Spends amounts that are available, and notes in the request's record what ReverseSpend needs.
void Pay(Books& books, Account& account, const Amounts& amounts, Request& record);

// The lot that holds the free currency that a request gave.
LotName FreeLotOf(const Request& record);

// Fills that lot. The balance must have room.
void GiveFree(Books& books, Account& account, const Request& record, absl::string_view currency,
              int64_t amount, v1::Entry::Kind kind);

}  // namespace entitled::rules
