#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/rules/books.h"

namespace entitled::rules {

int64_t SumOfDraws(std::span<const Draw> draws);

// The part of a Wallet that holds debt. It keeps the balance's `debt` equal to the sum of what is owed.
//
// When more is taken back from a source than its own lot still holds, the rest is that source's shortfall.
// Each unit of it is owed, written off, or covered by another lot. A purchase of 100 is refunded after 80
// were spent, and a later grant of 30 repays what it can: the shortfall is 80, of which the grant's lot
// covers 30 and 50 are owed.
class Shortfalls {
 public:
  // The arguments must outlive it.
  Shortfalls(Books& books, Account& account, const std::string& currency)
      : books_(books), account_(account), currency_(currency) {}

  // Null if the source has none.
  const Shortfall* Find(Digest source);
  // All of a source's shortfall, however it was met.
  int64_t SizeOf(Digest source);

  // Adds to what is owed for a source.
  const Shortfall& Owe(Digest source, int64_t amount);
  // Drops some of what is owed for a source. A negative amount makes it owed again.
  void WriteOff(Digest source, int64_t amount);

  // These two settle debt, whichever sources it is owed for. The amount must be owed. `draws` add up to it,
  // and have been taken from their lots.
  void Forgive(int64_t amount);
  void Cover(int64_t amount, std::span<const Draw> draws);

  // Shrinks a source's shortfall by up to `amount`: first what was written off, then what is owed, then the
  // covers, latest first. Adds those covers to `uncovered`, to go back to their lots. Returns what is left of
  // the amount.
  int64_t Undo(Digest source, int64_t amount, std::vector<Draw>& uncovered);

  // Takes over one of another account's shortfalls.
  void MoveFrom(Shortfalls& guest, const Shortfall& moved);

 private:
  Shortfall& Open(Digest source);
  void AddOwed(Shortfall& shortfall, int64_t amount);
  // The first shortfalls that owe `amount` together, each with its part of it.
  std::vector<std::pair<Digest, int64_t>> FirstOwed(int64_t amount);
  void StoreEarlierCovers(Shortfall& shortfall);
  bool ReopenLastPage(Shortfall& shortfall, int64_t pages_to_prefetch);
  const CoverPage* FindPage(Digest source, int64_t number);

  Books& books_;
  Account& account_;
  const std::string& currency_;
};

}  // namespace entitled::rules
