#include "server/rules/currency/ledger.h"

#include "server/rules/currency/wallet.h"

namespace entitled::rules {

absl::Status CheckAmounts(const Catalog& catalog, const Amounts& amounts) {
  RETURN_IF_ERROR(CheckRange("the number of amounts", amounts.size(), 1, limits::kCurrencies));
  for (int i = 0; i < amounts.size(); ++i) {
    RETURN_IF_ERROR(catalog.CheckCurrency("amounts.currency", amounts[i].currency()));
    RETURN_IF_ERROR(CheckRange("amounts.amount", amounts[i].amount(), 1, limits::kAmount));
    for (int earlier = 0; earlier < i; ++earlier) {
      if (amounts[earlier].currency() != amounts[i].currency()) continue;
      return Invalid("amounts.currency", "repeats ", Quoted(amounts[i].currency()), "; add its amounts up");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckAvailable(const Account& account, const Amounts& amounts) {
  RETURN_IF_ERROR(CheckNotMerged(account));
  for (const v1::Amount& amount : amounts) {
    const int64_t available = BalanceOf(&account, amount.currency()).available();
    if (amount.amount() <= available) continue;
    return Refusal("INSUFFICIENT_FUNDS", "amounts asks for ", amount.amount(), " ", Quoted(amount.currency()),
                   " and ", available, " is available; after a top-up, try again under a new request_id");
  }
  return absl::OkStatus();
}

void Pay(Books& books, Account& account, const Amounts& amounts, Request& record) {
  record.kind = Request::Kind::kSpend;
  record.first_entry = account.entry_count + 1;
  record.entry_count = amounts.size();
  for (const v1::Amount& amount : amounts) {
    Wallet wallet(books, account, amount.currency());
    wallet.Record(v1::Entry::SPEND, nullptr, wallet.Spend(amount.amount()));
    NoteDelta(books, account.key, amount.currency(), -amount.amount());
  }
}

LotName FreeLotOf(const Request& record) { return {false, record.create_time, record.key}; }

void GiveFree(Books& books, Account& account, const Request& record, absl::string_view currency,
              int64_t amount, v1::Entry::Kind kind) {
  Wallet wallet(books, account, currency);
  wallet.Give(FreeLotOf(record), amount, /*is_new=*/true);
  wallet.Record(kind);
  NoteDelta(books, account.key, currency, amount);
}

}  // namespace entitled::rules
