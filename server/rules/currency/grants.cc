#include "server/rules/currency/grants.h"

#include "server/rules/currency/ledger.h"
#include "server/rules/currency/wallet.h"

namespace entitled::rules {

absl::StatusOr<v1::GrantResponse> GrantCurrency(Books& books, const v1::GrantRequest& request) {
  const auto check = [&] { return CheckAmounts(books.catalog(), request.amounts()); };
  return MoveOnce<v1::GrantResponse>(books, request, check, [&](Account& account, Request& record) {
    RETURN_IF_ERROR(CheckNotMerged(account));
    for (const v1::Amount& amount : request.amounts()) {
      if (!HasRoom(account, amount.currency(), amount.amount())) return BalanceLimit(amount.currency());
    }
    for (const v1::Amount& amount : request.amounts())
      GiveFree(books, account, record, amount.currency(), amount.amount(), v1::Entry::GRANT);
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::ForgiveDebtResponse> ForgiveDebt(Books& books, const v1::ForgiveDebtRequest& request) {
  RETURN_IF_ERROR(CheckId("reason", request.reason()));
  if (request.has_amount()) RETURN_IF_ERROR(CheckRange("amount", request.amount(), 1, limits::kBalance));
  const auto check = [&] { return books.catalog().CheckCurrency("currency", request.currency()); };
  return MoveOnce<v1::ForgiveDebtResponse>(books, request, check, [&](Account& account, Request& /*record*/) {
    RETURN_IF_ERROR(CheckNotMerged(account));
    const int64_t debt = BalanceOf(&account, request.currency()).debt;
    if (debt == 0 || request.amount() > debt) {
      return Refusal("NOT_OWED", "the debt in ", Quoted(request.currency()), " is ", debt,
                     "; amount can't be more");
    }
    Wallet wallet(books, account, request.currency());
    wallet.Forgive(request.has_amount() ? request.amount() : debt);
    wallet.Record(v1::Entry::DEBT_FORGIVEN);
    return absl::OkStatus();
  });
}

}  // namespace entitled::rules
