#include "server/rules/currency/wallet.h"

#include <algorithm>
#include <set>

#include "common/limits.h"

namespace entitled::rules {

Wallet::Wallet(Books& books, Account& account, absl::string_view currency)
    : books_(books), account_(account), currency_(currency), recorded_(balance().net()) {}

const v1::Currency& Wallet::settings() {
  const v1::Currency* currency = books_.catalog().FindCurrency(currency_);
  return currency != nullptr ? *currency : v1::Currency::default_instance();
}

void Wallet::Give(const LotName& lot, int64_t amount, bool is_new) {
  if (is_new) {
    lots_.AddTo(lot, 0, amount);
  } else {
    Return({lot, amount});
  }
  Repay();
}

void Wallet::Unspend(std::span<const Draw> draws) {
  for (const Draw& draw : draws) Return(draw);
  Repay();
}

// Currency that returns to a source first undoes that source's shortfall, and only the rest goes into its
// lot. Undoing a cover returns currency to the lot that gave it, whose source may have a shortfall of its
// own, and so on. This follows those returns depth first.
void Wallet::Return(const Draw& draw) {
  // Each load shows one more link of a chain of covers, so a long chain loads all the shortfalls at once.
  constexpr size_t kLongChain = 8;
  struct Visit {
    Digest source;
    std::vector<Draw> returns;  // The covers that its shortfall gave up, and that have yet to be returned.
  };
  std::vector<Visit> path = {{Digest(), {draw}}};
  // After a merge, two sources may have covered each other. Currency that comes back round to a source on the
  // path goes into its lot, or it would circle until both shortfalls were used up.
  std::set<Digest> on_path;
  while (!path.empty()) {
    if (path.back().returns.empty()) {
      on_path.erase(path.back().source);
      path.pop_back();
      continue;
    }
    Draw next = path.back().returns.back();
    path.back().returns.pop_back();
    if (on_path.insert(next.source).second) {
      if (path.size() == kLongChain) books_.QueryIfStored(query::kShortfallsOfAccount, account_.key);
      path.push_back({next.source});
      next.amount = shortfalls_.Undo(next.source, next.amount, path.back().returns);
    }
    if (next.amount > 0) lots_.Add(next, next.amount);
  }
}

void Wallet::TakeBack(const LotName& lot, int64_t amount, int64_t refunded) {
  const int64_t misses = books_.misses();
  const int64_t remaining = lots_.Remaining(lot);
  // A lot that is not loaded yet looks spent, so wait for it. Earlier misses are no reason to stop: an
  // operation that takes back many lots must ask for them all in one run.
  if (books_.misses() > misses) return;
  const int64_t taken = std::min(amount, remaining);
  lots_.AddTo(lot, remaining, -taken);
  if (taken == amount) return;
  const Shortfall& shortfall = shortfalls_.Owe(lot.source, amount - taken);
  Repay();
  // A refund is never refused, so debt beyond the limit of a balance is written off in any currency.
  const int64_t dropped =
      std::max(balance().debt - limits::kBalance,
               settings().shortfall() == v1::Currency::WRITE_OFF ? std::min(refunded, amount - taken) : 0);
  shortfalls_.WriteOff(lot.source, std::clamp<int64_t>(dropped, 0, shortfall.owed));
}

void Wallet::OweAgain(Digest source, int64_t amount) {
  const Shortfall* shortfall = shortfalls_.Find(source);
  if (shortfall == nullptr || settings().shortfall() != v1::Currency::WRITE_OFF) return;
  shortfalls_.WriteOff(source,
                       -std::min({amount, shortfall->written_off, limits::kBalance - balance().debt}));
  Repay();
}

void Wallet::Repay() {
  const int64_t amount = std::min(balance().debt, balance().available());
  if (amount > 0) shortfalls_.Cover(amount, Spend(amount));
}

void Wallet::Forgive(int64_t amount) { shortfalls_.Forgive(amount); }

std::vector<Draw> Wallet::Spend(int64_t amount) { return lots_.Take(amount, settings().spend_order()); }

void Wallet::Absorb(Wallet& guest, const std::vector<Lot>& lots, const std::vector<Shortfall>& shortfalls) {
  std::set<Digest> short_sources;
  for (const Shortfall& moved : shortfalls) {
    if (moved.currency != currency_) continue;
    short_sources.insert(moved.source);
    shortfalls_.MoveFrom(guest.shortfalls_, moved);
  }
  // A purchase that was moved from the guest to this account left a shortfall there, and has a lot here.
  // Returning that lot to its source undoes the shortfall, as if the purchase had never moved.
  if (!short_sources.empty()) {
    std::vector<Draw> reunited;
    for (const Lot* lot : books_.Children(query::kLotsOfAccount, account_.key)) {
      if (lot->currency == currency_ && short_sources.contains(lot->name.source))
        reunited.push_back({lot->name, lot->remaining});
    }
    for (const Draw& draw : reunited) lots_.Add(draw, -draw.amount);
    for (const Draw& draw : reunited) Return(draw);
  }
  for (const Lot& lot : lots) {
    if (lot.currency != currency_) continue;
    guest.lots_.AddTo(lot.name, lot.remaining, -lot.remaining);
    Return({lot.name, lot.remaining});
  }
  Repay();
}

int64_t Wallet::Used(const LotName& lot, int64_t granted) {
  return granted - lots_.Remaining(lot) + shortfalls_.SizeOf(lot.source);
}

void Wallet::Record(v1::Entry::Kind kind, const Transaction* transaction, std::vector<Draw> draws) {
  const int64_t after = balance().net();
  const int64_t delta = after - std::exchange(recorded_, after);
  if (delta == 0) return;
  Entry entry{books_.NextMovement(account_.key, account_.entry_count, transaction), kind, std::move(draws)};
  entry.currency = currency_;
  entry.delta = delta;
  entry.balance_after = after;
  books_.AddToFeed({Change::Kind::kEntry, account_.key, entry.number});
  if (books_.new_event != nullptr) books_.new_event->entries.push_back({account_.key, entry.number});
  if (delta < 0 && account_.has_waiting_grants) books_.accounts_with_room.push_back(account_.key);
  books_.Put(std::move(entry));
}

}  // namespace entitled::rules
