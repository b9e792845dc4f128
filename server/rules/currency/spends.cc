#include "server/rules/currency/spends.h"

#include "server/rules/currency/exchange.h"
#include "server/rules/currency/ledger.h"
#include "server/rules/currency/wallet.h"

namespace entitled::rules {
namespace {

absl::Status Reverse(Books& books, const Account& spender, const Request* spend) {
  if (spend != nullptr && spend->kind == Request::Kind::kReversedSpend) {
    return Refusal("ALREADY_REVERSED", "spend_request_id names a spend that has been reversed");
  }
  if (spend == nullptr || spend->kind != Request::Kind::kSpend) {
    return NotFound("spend_request_id names no successful Spend or Exchange of this account and environment");
  }
  Account& account = books.OpenAccount(books.ResolveAccount(spender.key));
  for (const storage::Delta& delta : spend->deltas) {
    if (!HasRoom(account, delta.currency, -delta.amount)) return BalanceLimit(delta.currency);
  }
  for (int64_t number = spend->first_entry; number < spend->first_entry + spend->entry_count; ++number) {
    const Entry* entry = books.FindChild<Entry>({spender.key, number});
    if (entry == nullptr) {
      books.ReportContradiction(spender.key, "the entry of a spend is missing");
      continue;
    }
    Wallet wallet(books, account, entry->currency);
    wallet.Unspend(entry->draws);
    wallet.Record(v1::Entry::SPEND_REVERSAL);
  }
  TakeBackProduct(books, account, *spend);
  for (const storage::Delta& delta : spend->deltas)
    NoteDelta(books, account.key, delta.currency, -delta.amount);
  books.Edit(*spend).kind = Request::Kind::kReversedSpend;
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::SpendResponse> Spend(Books& books, const v1::SpendRequest& request) {
  const auto check = [&] { return CheckAmounts(books.catalog(), request.amounts()); };
  return MoveOnce<v1::SpendResponse>(books, request, check, [&](Account& account, Request& record) {
    RETURN_IF_ERROR(CheckAvailable(account, request.amounts()));
    Pay(books, account, request.amounts(), record);
    return absl::OkStatus();
  });
}

absl::StatusOr<v1::ReverseSpendResponse> ReverseSpend(Books& books, const v1::ReverseSpendRequest& request) {
  const auto check = [&] { return CheckId("spend_request_id", request.spend_request_id()); };
  return MoveOnce<v1::ReverseSpendResponse>(
      books, request, check, [&](Account& account, Request& /*record*/) {
        const RequestKey spend = RequestKey::Of(account.key, request.spend_request_id());
        return Reverse(books, account, books.FindChild<Request>({account.key, spend}));
      });
}

}  // namespace entitled::rules
