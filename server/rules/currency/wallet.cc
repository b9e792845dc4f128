#include "server/rules/currency/wallet.h"

#include <algorithm>
#include <set>

#include "common/limits.h"

namespace entitled::rules {
namespace {

// Lots and debts are loaded a few at a time, so that their number doesn't show in an ordinary spend.
constexpr int64_t kFirstLoad = 4;

}  // namespace

const Balance& BalanceOf(const Account* account, absl::string_view currency) {
  static const Balance* const zero = new Balance;
  if (account == nullptr) return *zero;
  for (const Balance& balance : account->balances) {
    if (balance.currency == currency) return balance;
  }
  return *zero;
}

bool HasRoom(const Account& account, absl::string_view currency, int64_t amount) {
  return BalanceOf(&account, currency).net() + amount <= limits::kBalance;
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

Wallet::Wallet(Books& books, Account& account, absl::string_view currency)
    : books_(books), account_(account), currency_(currency), recorded_(BalanceOf(&account, currency).net()) {}

Balance& Wallet::balance() {
  for (Balance& balance : account_.balances) {
    if (balance.currency == currency_) return balance;
  }
  books_.effects().names_in_use.emplace(false, currency_);
  return account_.balances.emplace_back(Balance{currency_});
}

const v1::Currency& Wallet::settings() {
  const v1::Currency* currency = books_.catalog().FindCurrency(currency_);
  return currency != nullptr ? *currency : v1::Currency::default_instance();
}

const Lot* Wallet::FindLot(const LotName& name) {
  return books_.FindChild<Lot>({account_.key, currency_, name.paid, name.time, name.source});
}

const Shortfall* Wallet::FindShortfall(Digest source) {
  return account_.has_shortfalls ? books_.FindChild<Shortfall>({account_.key, currency_, source}) : nullptr;
}

Shortfall& Wallet::OpenShortfall(Digest source) {
  const Shortfall* found = FindShortfall(source);
  account_.has_shortfalls = true;
  return found != nullptr ? books_.Edit(*found) : books_.Put(Shortfall{account_.key, currency_, source});
}

void Wallet::AddToLot(const LotName& name, const Lot* lot, int64_t amount) {
  if (amount == 0) return;
  Lot changed{account_.key, currency_, name, (lot != nullptr ? lot->remaining : 0) + amount};
  (name.paid ? balance().paid : balance().free) += amount;
  if (changed.remaining == 0) {
    books_.Remove(changed);
  } else {
    books_.Put(std::move(changed));
  }
}

void Wallet::Give(const LotName& lot, int64_t amount, bool is_new) {
  if (is_new) {
    AddToLot(lot, nullptr, amount);
  } else {
    Return({lot, amount});
  }
  Repay();
}

void Wallet::Return(const Draw& draw) {
  // A merge can join sources that covered each other. What comes back round to one of them stays there.
  std::set<Digest> under_way;
  // A draw of nothing marks where its source's covers end.
  for (std::vector<Draw> returns = {draw}; !returns.empty();) {
    const Draw next = returns.back();
    returns.pop_back();
    int64_t left = next.amount;
    if (left == 0) {
      under_way.erase(next.source);
    } else if (under_way.insert(next.source).second) {
      returns.push_back({LotName(next), 0});
      left = UndoShortfall(next.source, left, returns);
    }
    if (left > 0) AddToLot(next, FindLot(next), left);
  }
}

// Undoes in the reverse of the order in which it was met. Returns what is left of `amount`.
int64_t Wallet::UndoShortfall(Digest source, int64_t amount, std::vector<Draw>& returns) {
  if (FindShortfall(source) == nullptr) return amount;
  Shortfall& shortfall = OpenShortfall(source);
  const auto undo = [&](int64_t& part) {
    const int64_t undone = std::min(amount, part);
    part -= undone;
    amount -= undone;
    return undone;
  };
  undo(shortfall.written_off);
  balance().debt -= undo(shortfall.owed);
  while (amount > 0 && !shortfall.covers.empty()) {
    Draw& cover = shortfall.covers.back();
    returns.push_back({LotName(cover), undo(cover.amount)});
    if (cover.amount == 0) shortfall.covers.pop_back();
  }
  if (shortfall.written_off == 0 && shortfall.owed == 0 && shortfall.covers.empty()) {
    books_.Remove(shortfall);
  }
  return amount;
}

void Wallet::TakeBack(const LotName& lot, int64_t amount, int64_t refunded) {
  const int64_t misses = books_.misses();
  const Lot* own = FindLot(lot);
  // A lot that is not loaded yet looks spent. Only this lookup counts: stopping at any earlier miss would
  // show an operation that takes back many lots one more of them with each load.
  if (books_.misses() > misses) return;
  const int64_t taken = std::min(amount, own != nullptr ? own->remaining : 0);
  AddToLot(lot, own, -taken);
  if (taken == amount) return;
  Shortfall& shortfall = OpenShortfall(lot.source);
  shortfall.owed += amount - taken;
  balance().debt += amount - taken;
  Repay();
  // A refund is never refused, so debt beyond the limit of a balance is written off in any currency.
  const int64_t dropped =
      std::max(balance().debt - limits::kBalance,
               settings().shortfall() == v1::Currency::WRITE_OFF ? std::min(refunded, amount - taken) : 0);
  WriteOff(shortfall, std::clamp<int64_t>(dropped, 0, shortfall.owed));
}

void Wallet::OweAgain(Digest source, int64_t amount) {
  const Shortfall* shortfall = FindShortfall(source);
  if (shortfall == nullptr || settings().shortfall() != v1::Currency::WRITE_OFF) return;
  WriteOff(OpenShortfall(source),
           -std::min({amount, shortfall->written_off, limits::kBalance - balance().debt}));
  Repay();
}

void Wallet::WriteOff(Shortfall& shortfall, int64_t amount) {
  shortfall.owed -= amount;
  shortfall.written_off += amount;
  balance().debt -= amount;
}

// Null only if it is not loaded, or the rows contradict each other.
Shortfall* Wallet::NextOwed() {
  const Shortfall* found = nullptr;
  const auto load = [&](int64_t limit) -> auto& {
    return books_.QueryIfStored(query::kOwedShortfalls, account_.key, currency_, limit);
  };
  storage::LoadUntil(kFirstLoad, load, [&](const auto& /*loaded*/, bool /*is_all*/) {
    books_.ForEachKnown<Shortfall>({account_.key, currency_, {}}, [&](const Shortfall& shortfall) {
      if (shortfall.account != account_.key || shortfall.currency != currency_) return false;
      if (shortfall.owed > 0) found = &shortfall;
      return found == nullptr;
    });
    return found != nullptr;
  });
  if (found != nullptr) return &books_.Edit(*found);
  books_.ReportContradiction(account_.key, "its debt is more than its shortfalls add up to");
  return nullptr;
}

void Wallet::Repay() {
  while (balance().debt > 0 && balance().available() > 0) {
    Shortfall* shortfall = NextOwed();
    if (shortfall == nullptr) return;
    const int64_t amount = std::min(shortfall->owed, balance().available());
    const std::vector<Draw> covers = Spend(amount);
    shortfall->covers.insert(shortfall->covers.end(), covers.begin(), covers.end());
    shortfall->owed -= amount;
    balance().debt -= amount;
  }
}

void Wallet::Forgive(int64_t amount) {
  while (amount > 0) {
    Shortfall* shortfall = NextOwed();
    if (shortfall == nullptr) return;
    const int64_t forgiven = std::min(amount, shortfall->owed);
    WriteOff(*shortfall, forgiven);
    amount -= forgiven;
  }
}

std::vector<Draw> Wallet::Spend(int64_t amount) {
  const bool paid_first = settings().spend_order() == v1::Currency::PAID_FIRST;
  const int64_t first = std::min(amount, paid_first ? balance().paid : balance().free);
  std::vector<Draw> draws;
  DrawOn(paid_first, first, draws);
  DrawOn(!paid_first, amount - first, draws);
  return draws;
}

void Wallet::DrawOn(bool paid, int64_t amount, std::vector<Draw>& draws) {
  if (amount == 0) return;
  const auto load = [&](int64_t limit) -> auto& {
    return books_.QueryIfStored(query::kLotsInOrder, account_.key, currency_, paid, limit);
  };
  const bool enough = storage::LoadUntil(kFirstLoad, load, [&](const std::vector<Lot>& loaded, bool is_all) {
    const size_t first = draws.size();
    books_.ForEachKnown<Lot>({account_.key, currency_, paid, {}, {}}, [&](const Lot& lot) {
      if (lot.account != account_.key || lot.currency != currency_ || lot.name.paid != paid) return false;
      // Beyond the last lot loaded there may be others that come before this one.
      if (!is_all && lot.name > loaded.back().name) return false;
      draws.push_back({lot.name, std::min(amount, lot.remaining)});
      amount -= draws.back().amount;
      return amount > 0;
    });
    for (size_t i = first; i < draws.size(); ++i) AddToLot(draws[i], FindLot(draws[i]), -draws[i].amount);
    return amount == 0;
  });
  if (enough) return;
  // If the lots are only not loaded yet, later operations of this run should still see the balance fall, and
  // so ask for the lots that they need.
  (paid ? balance().paid : balance().free) -= amount;
  books_.ReportContradiction(account_.key, "its balance is more than its lots add up to");
}

void Wallet::Absorb(Wallet& guest, const std::vector<Lot>& lots, const std::vector<Shortfall>& shortfalls) {
  std::set<Digest> short_sources;
  for (const Shortfall& moved : shortfalls) {
    if (moved.currency != currency_) continue;
    short_sources.insert(moved.source);
    Shortfall& shortfall = OpenShortfall(moved.source);
    shortfall.owed += moved.owed;
    shortfall.written_off += moved.written_off;
    shortfall.covers.insert(shortfall.covers.end(), moved.covers.begin(), moved.covers.end());
    balance().debt += moved.owed;
    guest.balance().debt -= moved.owed;
    books_.Remove(moved);
  }
  // A purchase that went from one of the two to the other now returns to the shortfall that it left behind.
  if (!short_sources.empty()) {
    std::vector<Draw> reunited;
    for (const Lot* lot : books_.Children(query::kLotsOfAccount, account_.key)) {
      if (lot->currency == currency_ && short_sources.contains(lot->name.source))
        reunited.push_back({lot->name, lot->remaining});
    }
    for (const Draw& draw : reunited) AddToLot(draw, FindLot(draw), -draw.amount);
    for (const Draw& draw : reunited) Return(draw);
  }
  for (const Lot& lot : lots) {
    if (lot.currency != currency_) continue;
    guest.AddToLot(lot.name, &lot, -lot.remaining);
    Return({lot.name, lot.remaining});
  }
  Repay();
}

int64_t Wallet::Used(const LotName& lot, int64_t granted) {
  if (const Lot* own = FindLot(lot)) granted -= own->remaining;
  if (const Shortfall* shortfall = FindShortfall(lot.source)) {
    granted += shortfall->owed + shortfall->written_off;
    for (const Draw& cover : shortfall->covers) granted += cover.amount;
  }
  return granted;
}

void Wallet::Record(v1::Entry::Kind kind, const Transaction* transaction, std::vector<Draw> draws) {
  const int64_t after = BalanceOf(&account_, currency_).net();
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
