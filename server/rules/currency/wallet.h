#pragma once

#include <string>
#include <vector>

#include "google/protobuf/repeated_ptr_field.h"
#include "server/rules/books.h"

namespace entitled::rules {

// One currency of one account: its lots, its debt and its entries. Make changes, then Record them.
//
// What is taken back beyond a source's own lot becomes a shortfall, which remembers how it was met: from
// other lots, as debt, or written off. Whatever returns to that source undoes the shortfall first, so a
// reversal puts everything back where it was and never mints currency.
class Wallet {
 public:
  Wallet(Books& books, Account& account, absl::string_view currency);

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

  // The amount must be owed.
  void Forgive(int64_t amount);

  // Takes over all of another account's lots and debt. `lots` and `shortfalls` are all that it has.
  void Absorb(Wallet& guest, const std::vector<Lot>& lots, const std::vector<Shortfall>& shortfalls);

  // How much of a source's `granted` amount has been spent, or has gone to meet other shortfalls.
  int64_t Used(const LotName& lot, int64_t granted);

  // Appends an entry for the changes since the last one, if they moved the balance.
  void Record(v1::Entry::Kind kind, const Transaction* transaction = nullptr, std::vector<Draw> draws = {});

 private:
  Balance& balance();
  const v1::Currency& settings();
  const Lot* FindLot(const LotName& name);
  const Shortfall* FindShortfall(Digest source);
  Shortfall& OpenShortfall(Digest source);
  Shortfall* NextOwed();
  void AddToLot(const LotName& name, const Lot* lot, int64_t amount);
  void Return(const Draw& draw);
  int64_t UndoShortfall(Digest source, int64_t amount, std::vector<Draw>& returns);
  void DrawOn(bool paid, int64_t amount, std::vector<Draw>& draws);
  void WriteOff(Shortfall& shortfall, int64_t amount);
  void Repay();

  Books& books_;
  Account& account_;
  const std::string currency_;
  int64_t recorded_;
};

// Zero if the account, which may be null, has never held the currency.
const Balance& BalanceOf(const Account* account, absl::string_view currency);

// Whether the balance can rise by so much.
bool HasRoom(const Account& account, absl::string_view currency, int64_t amount);

// The balance in every catalog currency. An account that is null or erased has zeros.
void ListBalances(const Catalog& catalog, const Account* account,
                  google::protobuf::RepeatedPtrField<v1::Balance>& balances);

}  // namespace entitled::rules
