#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

#include "common/proto_time.h"
#include "tests/model/lot_ids.h"
#include "tests/model/model.h"

// A lot holds what its source still stands for, less what was drawn from it. That may be negative, and a
// balance is the sum of its lots. Which lots a spend drew on depends on the order of arrival, so the model
// takes that from the spend's entry.
//
// The service meets a negative lot out of the other lots, and no entry says out of which. Once that may have
// happened, the model no longer knows how a balance splits, or how much of it was still there to expire.
namespace entitled::model {
namespace {

constexpr absl::Time kNever = absl::InfiniteFuture();

struct ModelLot {
  int64_t holds = 0;
  absl::Time expiry = kNever;
  bool expiry_is_known = true;
};

// One account's lots of one currency, by whether they are paid and by their lot_id. Those whose id the model
// can't tell are pooled under "".
struct Purse {
  std::map<std::pair<bool, std::string>, ModelLot> lots;
  bool lots_are_known = true;
  int64_t reserved = 0;
  Range leeway;  // How far the balance may be from the sum of the lots.
};

// What a gift or a creator spend drew from one lot.
struct PassedOn {
  const RequestName* name;
  const AcceptedSpend* spend;
  int64_t units = 0;
};

// What a sale grants before any refund.
Amounts Granted(const Sale& sale, bool paid) {
  if (sale.parked || sale.terms->access_only()) return {};
  Amounts amounts = AmountsOf(paid ? sale.product->credits() : sale.product->bonus_credits(), sale.quantity);
  if (sale.terms->has_paid_milli_percent()) {
    for (auto& [currency, amount] : amounts)
      amount = Part{sale.terms->paid_milli_percent(), 100'000}.Of(amount);
  }
  return amounts;
}

absl::Time ExpiryOf(const Sale& sale) {
  return sale.product != nullptr && sale.product->credits_expire() ? FromProto(sale.terms->expire_time())
                                                                   : kNever;
}

// The part of a product's price that its credits of one currency are worth.
Part ValueShare(const v1::Product& product, const std::string& currency) {
  for (const v1::ValueShare& share : product.value_shares()) {
    if (share.currency() == currency) return {share.basis_points(), 10'000};
  }
  const bool splits_equally = product.value_shares().empty() && product.kind() == v1::Product::CONSUMABLE;
  return splits_equally ? Part{1, product.credits_size()} : Part();
}

class Economy {
 public:
  Economy(const Happenings& happenings, const Sales& sales, absl::Time now)
      : happenings_(happenings), sales_(sales), now_(now) {
    for (const auto& [name, sale] : sales) AddSale(name, sale);
    for (const auto& [name, grant] : happenings.grants) AddGrant(name, grant);
    for (const v1::OpeningBalance& opening : happenings.opening_balances) {
      Purse& purse = PurseOf(opening.account_id(), opening.currency());
      purse.lots[{true, ""}].holds += opening.paid();
      purse.lots[{false, ""}].holds += opening.free() - opening.debt();
      purse.lots_are_known &= opening.debt() == 0;
    }
    // A later reversal gives back less by what was forgiven.
    for (const auto& [name, request] : happenings.forgiven)
      PurseOf(name.first, request.currency()).leeway.Add(0, request.amount());
    for (const auto& [name, spend] : happenings.spends) NameGiftLots(name, spend);
    for (const auto& [name, spend] : happenings.spends) AddSpend(name, spend);
    for (const v1::Change& change : happenings.take_backs) {
      if (change.entry().kind() == v1::Entry::TRANSFER)
        moved_lots_.insert(happenings.lot_ids.at(TransactionName(change.entry().transaction())));
    }
    for (auto& [source, passed] : passed_on_) {
      const auto& [account, currency, lot_id] = source;
      PassOn(account, currency, lot_id, passed);
    }
    for (const v1::Change& change : happenings.take_backs) {
      if (!OwnLotWasWhole(change))
        PurseOf(change.entry().account_id(), change.entry().currency()).lots_are_known = false;
    }
  }

  void Tell(State& state) const {
    for (const auto& [name, range] : earnings_) state.numbers[name] = range;
    for (const auto& [key, purse] : purses_) {
      if (!happenings_.IsErased(key.first)) Tell(key.first, key.second, purse, state);
    }
  }

  std::vector<std::string> WrongDraws(const RequestName& name) {
    const AcceptedSpend& spend = happenings_.spends.at(name);
    std::vector<std::string> wrong;
    for (const auto& [currency, draws] : spend.draws) {
      const Purse& purse = PurseOf(name.first, currency);
      if (!IsKnown(purse)) continue;
      const bool paid_first = happenings_.CurrencyOf(currency).spend_order() == v1::Currency::PAID_FIRST;
      const auto turn = [&](const std::pair<bool, std::string>& lot) {
        const absl::Time expiry = purse.lots.at(lot).expiry;
        return std::pair(expiry, expiry == kNever && lot.first != paid_first);
      };
      for (const v1::Entry::Draw& draw : draws) {
        if (turn(LotOf(draw)).first <= now_)
          wrong.push_back(absl::StrCat(currency, ": drew on an expired lot"));
        for (const auto& [key, lot] : purse.lots) {
          if (lot.holds > 0 && lot.expiry > now_ && (key.first || !spend.paid_only) &&
              turn(key) < turn(LotOf(draw)))
            wrong.push_back(
                absl::StrCat(currency, ": drew on lot ", draw.lot_id(), " before lot ", key.second));
        }
      }
    }
    return wrong;
  }

 private:
  Purse& PurseOf(const std::string& account, const std::string& currency) {
    return purses_[{happenings_.Survivor(account), currency}];
  }

  std::pair<bool, std::string> LotOf(const v1::Entry::Draw& draw) const {
    const bool is_known = sales_by_lot_.contains(draw.lot_id()) || free_lots_.contains(draw.lot_id());
    return {draw.paid(), is_known ? draw.lot_id() : ""};
  }

  void AddSale(const std::string& name, const Sale& sale) {
    const std::string& lot_id = happenings_.lot_ids.at(name);
    sales_by_lot_[lot_id] = &sale;
    free_lots_.insert(BonusLotIdOf(lot_id));
    if (sale.before_cutover) {
      for (const auto& [currency, total] : Granted(sale, /*paid=*/true)) {
        const int64_t taken =
            std::max<int64_t>(sale.refunded.Of(total) - sale.refunded_before_cutover.Of(total), 0);
        PurseOf(sale.owner, currency).lots[{true, lot_id}].holds = -taken;
      }
      return;
    }
    for (const bool paid : {true, false}) {
      for (const auto& [currency, total] : Granted(sale, paid))
        PurseOf(sale.owner, currency).lots[{paid, paid ? lot_id : BonusLotIdOf(lot_id)}] = {
            total - sale.refunded.Of(total), ExpiryOf(sale)};
    }
    if (sale.parked || sale.terms->access_only() || sale.priced == nullptr) return;
    for (const v1::CreatorShare& share : sale.product->creator_shares()) {
      const int64_t earned = sale.priced->price_micros() * share.basis_points() / 10'000;
      earnings_[FactName("earned", share.account_id(), sale.priced->price_currency())].Add(earned);
      earnings_[FactName("owed", share.account_id(), sale.priced->price_currency())].Add(
          earned - sale.shares_refunded.Of(earned));
    }
  }

  void AddGrant(const RequestName& name, const AcceptedGrant& grant) {
    const v1::GrantRequest& request = grant.request;
    free_lots_.insert(LotIdOf(name));
    Part refunded;
    if (request.has_reward_for()) {
      refunded = sales_.at(TransactionName(request.reward_for())).refunded;
      rewarded_.insert(TransactionName(request.reward_for()));
    }
    for (const auto& [currency, total] : AmountsOf(request.amounts())) {
      PurseOf(name.first, currency).lots[{false, LotIdOf(name)}] = {
          grant.reversed ? 0 : total - refunded.Of(total),
          request.has_expire_time() ? FromProto(request.expire_time()) : kNever};
    }
  }

  // Null for the lot of an opening balance.
  const Sale* SaleOf(const std::string& paid_lot_id) const {
    return sales_by_lot_.contains(paid_lot_id) ? sales_by_lot_.at(paid_lot_id) : nullptr;
  }

  // A gifted unit expires when it would have with the giver, at the time of the gift.
  ModelLot& GiftLot(const RequestName& name, const AcceptedSpend& gift, const std::string& currency,
                    const Sale* sale) {
    const absl::Time expiry = sale == nullptr ? kNever : ExpiryOf(*sale);
    const std::string id = *free_lots_.insert(LotIdOf(name, expiry)).first;
    ModelLot& lot = PurseOf(gift.recipient, currency).lots[{false, id}];
    lot.expiry = expiry;
    lot.expiry_is_known &= sale == nullptr || !sale->end_varies;
    return lot;
  }

  void NameGiftLots(const RequestName& name, const AcceptedSpend& spend) {
    if (spend.recipient.empty()) return;
    for (const auto& [currency, draws] : spend.draws) {
      for (const v1::Entry::Draw& draw : draws) GiftLot(name, spend, currency, SaleOf(draw.lot_id()));
    }
  }

  // How much of one currency a spend has not given back.
  int64_t StillTaken(const AcceptedSpend& spend, const std::string& currency) const {
    if (spend.reversed || (spend.reserved_until && !spend.captured && !spend.IsOpenReservation(now_)))
      return 0;
    const Amounts& taken = spend.captured && !spend.captured->empty() ? *spend.captured : spend.amounts;
    return taken.contains(currency) ? taken.at(currency) : 0;
  }

  void AddSpend(const RequestName& name, const AcceptedSpend& spend) {
    for (const auto& [currency, draws] : spend.draws) {
      Purse& purse = PurseOf(name.first, currency);
      int64_t left = StillTaken(spend, currency);
      if (spend.IsOpenReservation(now_)) purse.reserved += left;
      for (const v1::Entry::Draw& draw : draws) {
        const int64_t units = std::min(left, draw.amount());
        left -= units;
        purse.lots[LotOf(draw)].holds -= units;
        draw_positions_.emplace(draw.lot_id(), spend.position);
        if (draw.paid() && units > 0 && (!spend.recipient.empty() || !spend.creator_shares.empty()))
          passed_on_[{happenings_.Survivor(name.first), currency, draw.lot_id()}].push_back(
              {&name, &spend, units});
      }
    }
    if (spend.product_id.empty() || spend.reversed) return;
    for (const auto& [currency, total] :
         AmountsOf(happenings_.ProductOf(spend.product_id)->credits(), spend.quantity))
      PurseOf(name.first, currency).lots[{false, ""}].holds += total;
  }

  // Credits the recipients and creators of what one account passed on from one lot, less what a refund
  // unwinds.
  void PassOn(const std::string& account, const std::string& currency, const std::string& lot_id,
              std::vector<PassedOn>& passed) {
    const Sale* sale = SaleOf(lot_id);
    const int64_t total =
        sale == nullptr || sale->before_cutover ? 0 : Granted(*sale, /*paid=*/true)[currency];
    const int64_t refunded = sale == nullptr ? 0 : sale->refunded.Of(total);
    int64_t given = 0;
    for (const PassedOn& one : passed) given += one.units;
    int64_t to_unwind = std::clamp<int64_t>(given - (total - refunded), 0, refunded);
    // Two owners passed it on and were then merged. A refund before the merge went by each of them alone.
    const bool is_open =
        refunded > 0 && moved_lots_.contains(lot_id) && std::ranges::any_of(passed, [&](const PassedOn& one) {
          return one.name->first != passed[0].name->first;
        });
    std::ranges::sort(passed, std::greater(), [](const PassedOn& one) { return one.spend->position; });
    for (const PassedOn& one : passed) {
      const int64_t unwound = is_open ? 0 : std::min(to_unwind, one.units);
      to_unwind -= unwound;
      for (const v1::CreatorShare& share : one.spend->creator_shares)
        Earn(share, sale, currency, total, {is_open ? 0 : one.units - unwound, one.units - unwound});
      if (one.spend->recipient.empty()) continue;
      Purse& giver = PurseOf(account, currency);
      giver.lots[{true, sale == nullptr ? "" : lot_id}].holds += unwound;
      GiftLot(*one.name, *one.spend, currency, sale).holds += one.units - unwound;
      if (!is_open) continue;
      for (Purse* purse : {&giver, &PurseOf(one.spend->recipient, currency)}) {
        purse->leeway.Add(-one.units, one.units);
        purse->lots_are_known = false;
      }
    }
  }

  void Earn(const v1::CreatorShare& share, const Sale* sale, const std::string& currency, int64_t total,
            Range units) {
    if (happenings_.IsErased(share.account_id())) return;
    if (sale == nullptr) {
      earnings_[FactName("owed", share.account_id(), kOpeningPriceCurrency)].Add(
          units.high * kOpeningUnitMicros * share.basis_points() / 10'000);
    } else if (total > 0 && sale->priced != nullptr) {
      const Part value = ValueShare(*sale->product, currency);
      const auto share_of = [&](int64_t drawn) {
        return static_cast<int64_t>(static_cast<__int128>(sale->priced->price_micros()) * value.part *
                                    std::min(drawn, total) * share.basis_points() /
                                    (value.whole * total * 10'000));
      };
      // The currency's part of the price may be rounded down to a whole micro first.
      earnings_[FactName("owed", share.account_id(), sale->priced->price_currency())].Add(
          std::max<int64_t>(share_of(units.low) - 1, 0), share_of(units.high));
    }
  }

  // Whether an entry took a sale's currency back before anything had been drawn from it.
  bool OwnLotWasWhole(const v1::Change& change) const {
    const std::string name = TransactionName(change.entry().transaction());
    if (change.entry().balance_after() < 0 || !sales_.contains(name) || rewarded_.contains(name))
      return false;
    const auto was_whole = [&](const std::string& lot_id) {
      const auto first = draw_positions_.lower_bound({lot_id, 0});
      return first == draw_positions_.end() || first->first != lot_id || first->second > change.id();
    };
    const std::string& lot_id = happenings_.lot_ids.at(name);
    return !happenings_.catalog.has_cutover_time() && was_whole(lot_id) && was_whole(BonusLotIdOf(lot_id));
  }

  static bool IsKnown(const Purse& purse) {
    return purse.lots_are_known && std::ranges::all_of(purse.lots, [](const auto& named) {
             return named.second.holds >= 0 && named.second.expiry_is_known;
           });
  }

  void Tell(const std::string& account, const std::string& currency, const Purse& purse, State& state) const {
    const auto fact = [&](const char* kind) -> Range& {
      return state.numbers[FactName(kind, account, currency)];
    };
    const bool is_known = IsKnown(purse);
    fact("reserved").Add(purse.reserved);
    fact("balance") = purse.leeway;
    std::map<absl::Time, int64_t> expiring;
    for (const auto& [key, lot] : purse.lots) {
      if (lot.expiry > now_ && lot.expiry_is_known) {
        fact("balance").Add(lot.holds);
        if (key.first) fact("paid").Add(lot.holds);
        if (lot.expiry != kNever && lot.holds > 0) expiring[lot.expiry] += lot.holds;
      } else if (!is_known) {
        fact("balance").Add(std::min<int64_t>(lot.holds, 0), lot.holds);
      }
    }
    if (!is_known) {
      for (const char* kind : {"paid", "expiring", "expiry"})
        fact(kind) = {0, std::numeric_limits<int64_t>::max()};
    } else if (!expiring.empty()) {
      fact("expiry").Add(absl::ToUnixSeconds(expiring.begin()->first));
      fact("expiring").Add(expiring.begin()->second);
    }
  }

  const Happenings& happenings_;
  const Sales& sales_;
  const absl::Time now_;
  std::map<std::pair<std::string, std::string>, Purse> purses_;  // By account and currency.
  std::map<std::string, Range> earnings_;
  std::map<std::string, const Sale*> sales_by_lot_;
  std::set<std::string> free_lots_;   // The ids of those that the model tells apart.
  std::set<std::string> moved_lots_;  // Of the sales that changed owner.
  std::set<std::string> rewarded_;
  std::set<std::pair<std::string, int64_t>>
      draw_positions_;  // A lot_id, and the feed position of a draw on it.
  // By account, currency and lot_id.
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<PassedOn>> passed_on_;
};

}  // namespace

void PredictCurrency(const Happenings& happenings, const Sales& sales, absl::Time now, State& state) {
  Economy(happenings, sales, now).Tell(state);
}

std::vector<std::string> WrongDraws(const Happenings& happenings, const RequestName& spend, absl::Time now) {
  const Sales sales = SalesOf(happenings);
  return Economy(happenings, sales, now).WrongDraws(spend);
}

}  // namespace entitled::model
