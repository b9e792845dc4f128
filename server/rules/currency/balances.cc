#include "server/rules/currency/balances.h"

#include <algorithm>

#include "server/rules/input.h"

namespace entitled::rules {

const Balance& BalanceOf(const Account* account, absl::string_view currency) {
  static const Balance* const zero = new Balance;
  if (account == nullptr) return *zero;
  for (const Balance& balance : account->balances) {
    if (balance.currency == currency) return balance;
  }
  return *zero;
}

Balance& OpenBalance(Books& books, Account& account, const std::string& currency) {
  for (Balance& balance : account.balances) {
    if (balance.currency == currency) return balance;
  }
  books.effects().names_in_use.emplace(false, currency);
  return account.balances.emplace_back(Balance{currency});
}

const Outlook& OutlookOf(const Account* account, absl::string_view currency) {
  static const Outlook* const none = new Outlook;
  if (account == nullptr) return *none;
  const auto found = std::ranges::find(account->outlooks, currency, &Outlook::currency);
  return found != account->outlooks.end() ? *found : *none;
}

Outlook& OpenOutlook(Account& account, const std::string& currency) {
  const auto found = std::ranges::find(account.outlooks, currency, &Outlook::currency);
  return found != account.outlooks.end() ? *found : account.outlooks.emplace_back(Outlook{currency});
}

void UpdateDueTime(Account& account) {
  std::erase_if(account.outlooks,
                [](const Outlook& outlook) { return outlook.reserved == 0 && !outlook.next_expire_time; });
  account.due_time = account.reservation_end_time;
  for (const Outlook& outlook : account.outlooks) {
    const Instant time = outlook.next_expire_time;
    if (time && (!account.due_time || time < account.due_time)) account.due_time = time;
  }
}

bool HasRoom(const Account& account, absl::string_view currency, int64_t amount) {
  return BalanceOf(&account, currency).net() + OutlookOf(&account, currency).reserved + amount <=
         limits::kBalance;
}

absl::Status BalanceLimit(absl::string_view currency) {
  return Refusal("BALANCE_LIMIT", "the balance or debt in ", Quoted(currency), " would pass ",
                 limits::kBalance);
}

void ListBalances(const Catalog& catalog, const Account* account,
                  google::protobuf::RepeatedPtrField<v1::Balance>& balances) {
  if (account != nullptr && account->erased) account = nullptr;
  for (const v1::Currency& currency : catalog.content().currencies()) {
    const Balance& held = BalanceOf(account, currency.id());
    v1::Balance& balance = *balances.Add();
    balance.set_currency(currency.id());
    balance.set_available(held.available());
    balance.set_debt(held.debt);
    balance.set_paid(held.paid);
    balance.set_free(held.free);
    const Outlook& outlook = OutlookOf(account, currency.id());
    balance.set_reserved(outlook.reserved);
    balance.set_next_expire_amount(outlook.next_expire_amount);
    if (outlook.next_expire_time) *balance.mutable_next_expire_time() = ToTimestamp(outlook.next_expire_time);
  }
}

void SetAmount(const Delta& delta, v1::Amount& amount) {
  amount.set_currency(delta.currency);
  amount.set_amount(delta.amount);
}

}  // namespace entitled::rules
