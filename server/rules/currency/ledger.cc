#include "server/rules/currency/ledger.h"

#include <algorithm>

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

absl::Status CheckAvailable(const Account& account, const Amounts& amounts, bool paid_only) {
  RETURN_IF_ERROR(CheckNotMerged(account));
  if (account.freeze_time)
    return Refusal("ACCOUNT_FROZEN",
                   "the account is frozen; once it is unfrozen, try again under a new request_id");
  for (const v1::Amount& amount : amounts) {
    const Balance& balance = BalanceOf(&account, amount.currency());
    const int64_t available = paid_only ? balance.paid : balance.available();
    if (amount.amount() <= available) continue;
    return Refusal("INSUFFICIENT_FUNDS", "amounts asks for ", amount.amount(), " ", Quoted(amount.currency()),
                   " and ", available, paid_only ? " that was paid for" : "",
                   " is available; after a top-up, try again under a new request_id");
  }
  return absl::OkStatus();
}

NewEntries DrawAmounts(Books& books, Account& account, const Amounts& amounts, Request& record,
                       v1::Entry::Kind kind, bool paid_only) {
  record.first_entry = account.entry_count + 1;
  record.entry_count = amounts.size();
  NewEntries entries;
  for (const v1::Amount& amount : amounts) {
    Wallet wallet(books, account, amount.currency());
    entries.push_back(wallet.Record(kind, nullptr, wallet.Spend(amount.amount(), paid_only)));
  }
  return entries;
}

NewEntries Pay(Books& books, Account& account, const Amounts& amounts, Request& record, v1::Entry::Kind kind,
               bool paid_only) {
  record.kind = Request::Kind::kSpend;
  for (const v1::Amount& amount : amounts) NoteDelta(books, account.key, amount.currency(), -amount.amount());
  return DrawAmounts(books, account, amounts, record, kind, paid_only);
}

std::vector<const Entry*> EntriesOf(Books& books, const Request& record) {
  std::vector<const Entry*> entries;
  for (int64_t number = record.first_entry; number < record.first_entry + record.entry_count; ++number) {
    if (const Entry* entry = books.FindChild<Entry>({record.account, number})) {
      entries.push_back(entry);
    } else {
      books.ReportContradiction(record.account, "the entry of a spend is missing");
    }
  }
  return entries;
}

std::pair<std::vector<Draw>, std::vector<Draw>> SplitDraws(const std::vector<Draw>& draws, int64_t amount) {
  std::pair<std::vector<Draw>, std::vector<Draw>> parts;
  for (const Draw& draw : draws) {
    const int64_t first = std::min(amount, draw.amount);
    amount -= first;
    if (first > 0) parts.first.push_back({LotName(draw), first});
    if (first < draw.amount) parts.second.push_back({LotName(draw), draw.amount - first});
  }
  return parts;
}

int64_t AmountIn(const std::vector<Delta>& amounts, absl::string_view currency) {
  const auto found = std::ranges::find(amounts, currency, &Delta::currency);
  return found != amounts.end() ? found->amount : 0;
}

LotName FreeLotOf(const Request& record) { return {false, record.create_time, record.key}; }

void GiveFree(Books& books, Account& account, const Request& record, absl::string_view currency,
              int64_t amount, v1::Entry::Kind kind, Instant expire_time) {
  Wallet wallet(books, account, currency);
  wallet.GiveNew(FreeLotOf(record), amount, expire_time);
  wallet.Record(kind);
  NoteDelta(books, account.key, currency, amount);
}

}  // namespace entitled::rules
