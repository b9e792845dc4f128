#pragma once

#include <string>
#include <vector>

#include "server/rules/books.h"

namespace entitled::rules {

// The part of a Wallet that holds what is available. It keeps the balance's `paid` and `free` equal to the
// sums of the lots.
class Lots {
 public:
  // The arguments must outlive it.
  Lots(Books& books, Account& account, const std::string& currency)
      : books_(books), account_(account), currency_(currency) {}

  // What is left of a lot.
  int64_t Remaining(const LotName& name);

  // A negative amount takes from the lot.
  void Add(const LotName& name, int64_t amount) { AddTo(name, Remaining(name), amount); }
  // Like Add, without the lookup, where the caller knows that the lot holds `remaining`.
  void AddTo(const LotName& name, int64_t remaining, int64_t amount);

  // Takes from the oldest lots of one kind and then of the other, and says from which. The amount must be
  // available.
  std::vector<Draw> Take(int64_t amount, v1::Currency::SpendOrder order);

 private:
  void TakeOldest(bool paid, int64_t amount, std::vector<Draw>& draws);
  int64_t& Sum(bool paid);

  Books& books_;
  Account& account_;
  const std::string& currency_;
};

}  // namespace entitled::rules
