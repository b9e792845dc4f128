#include "server/rules/currency/lots.h"

#include <algorithm>

#include "server/rules/currency/balances.h"

namespace entitled::rules {
namespace {

// Lots are loaded a few at a time, so that an ordinary spend costs the same however many there are.
constexpr int64_t kFirstLots = 4;

}  // namespace

int64_t Lots::Remaining(const LotName& name) {
  const Lot* lot = books_.FindChild<Lot>({account_.key, currency_, name.paid, name.time, name.source});
  return lot != nullptr ? lot->remaining : 0;
}

void Lots::AddTo(const LotName& name, int64_t remaining, int64_t amount) {
  if (amount == 0) return;
  Lot changed{account_.key, currency_, name, remaining + amount};
  Sum(name.paid) += amount;
  if (changed.remaining == 0) {
    books_.Remove(changed);
  } else {
    books_.Put(std::move(changed));
  }
}

std::vector<Draw> Lots::Take(int64_t amount, v1::Currency::SpendOrder order) {
  const bool paid_first = order == v1::Currency::PAID_FIRST;
  const int64_t first = std::min(amount, Sum(paid_first));
  std::vector<Draw> draws;
  TakeOldest(paid_first, first, draws);
  TakeOldest(!paid_first, amount - first, draws);
  return draws;
}

void Lots::TakeOldest(bool paid, int64_t amount, std::vector<Draw>& draws) {
  if (amount == 0) return;
  const auto load = [&](int64_t limit) -> auto& {
    return books_.QueryIfStored(query::kLotsInOrder, account_.key, currency_, paid, limit);
  };
  const bool enough = storage::LoadUntil(kFirstLots, load, [&](const std::vector<Lot>& loaded, bool is_all) {
    const size_t first = draws.size();
    books_.ForEachKnown<Lot>({account_.key, currency_, paid, {}, {}}, [&](const Lot& lot) {
      if (lot.account != account_.key || lot.currency != currency_ || lot.name.paid != paid) return false;
      // Past the last lot that the query gave, an older lot than this one may not be loaded yet.
      if (!is_all && lot.name > loaded.back().name) return false;
      draws.push_back({lot.name, std::min(amount, lot.remaining)});
      amount -= draws.back().amount;
      return amount > 0;
    });
    for (size_t i = first; i < draws.size(); ++i) Add(draws[i], -draws[i].amount);
    return amount == 0;
  });
  if (enough) return;
  // Usually the lots are just not loaded yet, and this run will be repeated. The balance falls anyway, so
  // that the batch's later operations ask for the lots that they will need in the same load.
  Sum(paid) -= amount;
  books_.ReportContradiction(account_.key, "its balance is more than its lots add up to");
}

int64_t& Lots::Sum(bool paid) {
  Balance& balance = OpenBalance(books_, account_, currency_);
  return paid ? balance.paid : balance.free;
}

}  // namespace entitled::rules
