#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/rules/books.h"
#include "server/rules/currency/balances.h"
#include "server/rules/currency/lots.h"
#include "server/rules/currency/shortfalls.h"

namespace entitled::rules {

// One currency of one account: its lots, its debt and its entries. Make changes, then Record them.
//
// What is taken back beyond a source's own lot becomes a shortfall, which remembers how it was met: from
// other lots, as debt, or written off. Whatever returns to that source undoes the shortfall first, so a
// reversal puts everything back where it was and never mints currency.
class Wallet {
 public:
  Wallet(Books& books, Account& account, absl::string_view currency);
  Wallet(const Wallet&) = delete;
  Wallet& operator=(const Wallet&) = delete;

  // Adds to a lot, then repays debt. A lot that `is_new` has never held anything, which spares a lookup.
  void Give(const LotName& lot, int64_t amount, bool is_new = false);

  // Takes back what Give gave, whether or not it is still there. `refunded` is how much of the amount goes
  // because the store gave money back. A WRITE_OFF currency forgives at most that much, and the rest is
  // always owed.
  void TakeBack(const LotName& lot, int64_t amount, int64_t refunded = 0);

  // Turns up to `amount` of what a refund wrote off into debt, once something else is why it stays taken.
  void OweAgain(Digest source, int64_t amount);

  // Takes from the lots in the currency's order. The amount must be available.
  std::vector<Draw> Spend(int64_t amount);

  // Puts what Spend took back into its lots, then repays debt.
  void Unspend(std::span<const Draw> draws);

  // The amount must be owed.
  void Forgive(int64_t amount);

  // Takes over all of another account's lots and debt. `lots` and `shortfalls` are all that it has.
  void Absorb(Wallet& guest, const std::vector<Lot>& lots, const std::vector<Shortfall>& shortfalls);

  // How much of a source's `granted` amount has been spent, or has gone to meet other shortfalls.
  int64_t Used(const LotName& lot, int64_t granted);

  // Appends an entry for the changes since the last one, if they moved the balance.
  void Record(v1::Entry::Kind kind, const Transaction* transaction = nullptr, std::vector<Draw> draws = {});

 private:
  const Balance& balance() const { return BalanceOf(&account_, currency_); }
  const v1::Currency& settings();
  void Return(const Draw& draw);
  void Repay();

  Books& books_;
  Account& account_;
  const std::string currency_;
  Lots lots_{books_, account_, currency_};
  Shortfalls shortfalls_{books_, account_, currency_};
  int64_t recorded_;  // The net balance as of the last entry.
};

}  // namespace entitled::rules
