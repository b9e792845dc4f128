#include "server/rules/currency/outflows.h"

#include <algorithm>

#include "server/rules/creators/creator_spends.h"
#include "server/rules/currency/wallet.h"
#include "server/rules/once.h"

namespace entitled::rules {
namespace {

std::vector<const Outflow*> KnownOutflows(Books& books, AccountKey account, Digest source,
                                          const std::string& currency) {
  std::vector<const Outflow*> outflows;
  books.ForEachKnown<Outflow>({account, source, currency, {}, {}}, [&](const Outflow& outflow) {
    if (outflow.account != account || outflow.source != source || outflow.currency != currency) return false;
    outflows.push_back(&outflow);
    return true;
  });
  return outflows;
}

// Takes units of a gift back from whoever got it, or gives them again if `units` is negative.
void TakeBackGift(Books& books, const Outflow& gift, int64_t units, bool by_refund) {
  Account& recipient = books.OpenAccount(books.ResolveAccount(gift.recipient));
  Wallet wallet(books, recipient, gift.currency);
  const LotName lot{false, gift.time, gift.recipient_source};
  if (units > 0) {
    wallet.TakeBack(lot, units, by_refund ? units : 0);
  } else {
    wallet.Give(lot, -units);
  }
  if (Entry* entry = wallet.Record(units > 0 ? v1::Entry::GIFT_UNWOUND : v1::Entry::GIFT_RESTORED))
    entry->other_account = gift.account;
  NoteAdjustment(books, recipient.key, gift.currency, -units);
}

// Posts the difference that makes so many of its units unwound. Returns how many came back from a gift.
int64_t Unwind(Books& books, const Outflow& stored, int64_t unwound, const Valuation& value, bool by_refund) {
  Outflow changed = stored;
  changed.unwound = unwound;
  // A gift notes only how many units were bought, for UndoOutflows.
  changed.value = changed.recipient ? Valuation{.units = value.units} : value;
  if (changed == stored) return 0;
  const int64_t more = unwound - stored.unwound;
  if (!changed.recipient) {
    PostCreatorEarnings(books, stored, changed);
  } else if (more != 0) {
    TakeBackGift(books, changed, more, by_refund);
  }
  return books.Put(std::move(changed)).recipient ? more : 0;
}

// Shares `total` unwound units out among outflows, latest first. Without a value, each keeps its own.
int64_t UnwindLatest(Books& books, const std::vector<const Outflow*>& outflows, int64_t total,
                     const Valuation* value, bool by_refund) {
  int64_t returned = 0;
  for (auto outflow = outflows.rbegin(); outflow != outflows.rend(); ++outflow) {
    const int64_t unwound = std::min(total, (*outflow)->units);
    total -= unwound;
    returned += Unwind(books, **outflow, unwound, value != nullptr ? *value : (*outflow)->value, by_refund);
  }
  return returned;
}

}  // namespace

Outflow& AddOutflow(Books& books, Account& account, const Entry& entry, const Draw& draw, Outflow outflow) {
  account.has_outflows = true;
  outflow.account = account.key;
  outflow.source = draw.source;
  outflow.currency = entry.currency;
  outflow.time = entry.create_time;
  outflow.entry_number = entry.number;
  outflow.units = draw.amount;
  return books.Put(std::move(outflow));
}

std::vector<const Outflow*> OutflowsOf(Books& books, const Account& account, Digest source,
                                       const std::string& currency) {
  if (!account.has_outflows) return {};
  books.QueryIfStored(query::kOutflowsOfSource, account.key, source);
  return KnownOutflows(books, account.key, source, currency);
}

int64_t UnitsToUnwind(int64_t given, const SourceState& state) {
  return std::max<int64_t>(0, std::min(given, state.bought) - state.kept);
}

int64_t SettleOutflows(Books& books, const Account& account, Digest source, const std::string& currency,
                       const SourceState& state, bool by_refund) {
  const std::vector<const Outflow*> outflows = OutflowsOf(books, account, source, currency);
  int64_t given = 0;
  for (const Outflow* outflow : outflows) given += outflow->units;
  return UnwindLatest(books, outflows, UnitsToUnwind(given, state), &state.value, by_refund);
}

std::vector<Draw> UndoOutflows(Books& books, const Account& account, const Entry& entry) {
  std::vector<Draw> draws = entry.draws;
  if (!account.has_outflows) return draws;
  for (Draw& draw : draws) {
    const Outflow* own = draw.paid ? books.FindChild<Outflow>({account.key, draw.source, entry.currency,
                                                               entry.create_time, entry.number})
                                   : nullptr;
    if (own == nullptr) continue;
    std::vector<const Outflow*> others = OutflowsOf(books, account, draw.source, entry.currency);
    std::erase(others, own);
    // The same number of units may stand as before, so what this one no longer needs of that goes to the
    // others.
    int64_t unwound = own->unwound;
    int64_t given = own->units;
    int64_t bought = own->value.units;
    for (const Outflow* other : others) {
      unwound += other->unwound;
      given += other->units;
      bought = std::max(bought, other->value.units);
    }
    // After a correction of the purchase, more may have been given than was bought. That part was never
    // unwound.
    const int64_t beyond_bought = bought > 0 ? std::max<int64_t>(given - bought, 0) : 0;
    unwound -= std::max<int64_t>(own->units - beyond_bought, 0);
    if (own->recipient) draw.amount -= own->unwound;
    Unwind(books, *own, own->units, own->value, /*by_refund=*/false);
    books.Remove(Outflow(*own));
    draw.amount += UnwindLatest(books, others, std::max<int64_t>(unwound, 0), nullptr, /*by_refund=*/false);
  }
  return draws;
}

void MoveOutflows(Books& books, const Account& guest, Account& target) {
  if (!guest.has_outflows) return;
  target.has_outflows = true;
  for (const Outflow* stored : books.Children(query::kOutflowsOfAccount, guest.key)) {
    Outflow outflow = *stored;
    books.Remove(outflow);
    outflow.account = target.key;
    books.Put(std::move(outflow));
  }
}

}  // namespace entitled::rules
