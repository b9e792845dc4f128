#include "server/rules/currency/balances.h"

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

bool HasRoom(const Account& account, absl::string_view currency, int64_t amount) {
  return BalanceOf(&account, currency).net() + amount <= limits::kBalance;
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
  }
}

}  // namespace entitled::rules
