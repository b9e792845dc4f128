#include "server/rules/purchases/posting.h"

#include "server/rules/access/holdings.h"
#include "server/rules/creators/earnings.h"
#include "server/rules/currency/wallet.h"
#include "server/rules/fraction.h"
#include "server/rules/purchases/grant.h"
#include "server/rules/purchases/refund_requests.h"
#include "server/rules/purchases/tasks.h"
#include "server/rules/purchases/timeline.h"

namespace entitled::rules {
namespace {

// A transaction and what it posts.
struct Posted {
  const Transaction& row;
  Grant grant;

  LotName lot() const { return {true, row.lot_time, row.key}; }
};

// A plan that is only now stated changes nothing, unless the catalog has a product for it.
bool NamesAnotherProduct(Books& books, const Terms& before, const Terms& after) {
  return after.product_id != before.product_id ||
         (after.plan_id != before.plan_id &&
          books.catalog().ProductOf(after) != books.catalog().ProductOf(before));
}

// Decides whether it is parked, and under which catalog it posts.
void ChooseCatalogAndWait(Books& books, const Transaction& before, Transaction& after) {
  if (!after.purchased()) return;
  if (NamesAnotherProduct(books, before.facts.terms, after.facts.terms)) after.catalog_version = 0;
  const Catalog& catalog = after.catalog_version != 0 ? books.CatalogOf(after) : books.catalog();
  after.waits_for = WaitOf(after, catalog);
  if (WasErasedBefore(books, after.owner, after.facts.terms.start_time))
    after.waits_for = v1::Transaction::NEW_OWNER;
  if (after.granted()) after.catalog_version = catalog.version();
}

bool Fits(Books& books, const Posted& was, const Posted& due) {
  const Account& owner = books.OpenAccount(due.row.owner);
  for (const Credit& credit : due.grant.credits) {
    const int64_t held = was.row.owner == owner.key ? was.grant.Find(credit.currency).amount : 0;
    if (credit.amount > held && !HasRoom(owner, credit.currency, credit.amount - held)) return false;
  }
  return SharesFit(books, due.row, was.grant.shares, due.grant.shares);
}

// Lots are drawn on in order of start_time. When that changes they move, unless something has drawn on them
// and so refers to them.
void RetimeLots(Books& books, const Posted& was, Transaction& after) {
  const Instant start = after.facts.terms.start_time;
  if (after.lot_time && start == was.row.facts.terms.start_time) return;
  for (const Credit& credit : was.grant.credits) {
    if (Wallet(books, books.OpenAccount(was.row.owner), credit.currency).Used(was.lot(), credit.amount) != 0)
      return;
  }
  after.lot_time = start;
  for (const Credit& credit : was.grant.credits) {
    Wallet wallet(books, books.OpenAccount(was.row.owner), credit.currency);
    wallet.TakeBack(was.lot(), credit.amount);
    wallet.Give({true, start, after.key}, credit.amount);
  }
}

v1::Entry::Kind EntryKind(const Posted& was, const Posted& due) {
  if (was.row.granted() && was.row.owner != due.row.owner) return v1::Entry::TRANSFER;
  if (was.grant.credits.empty() || due.grant.credits.empty()) return v1::Entry::PURCHASE;
  const Credit& before = was.grant.credits[0];
  const Credit& after = due.grant.credits[0];
  if (was.row.facts.terms.product_id != due.row.facts.terms.product_id || before.bought != after.bought) {
    return v1::Entry::PURCHASE;
  }
  for (const Credit& credit : due.grant.credits) {
    if (credit.amount > was.grant.Find(credit.currency).amount) return v1::Entry::REFUND_REVERSAL;
  }
  return v1::Entry::REFUND;
}

void PostCredits(Books& books, const Posted& was, const Posted& due) {
  const bool same_owner = was.row.owner == due.row.owner;
  const v1::Entry::Kind kind = EntryKind(was, due);
  for (const Credit& credit : was.grant.credits) {
    const Credit next = same_owner ? due.grant.Find(credit.currency) : Credit();
    // Negative where a refund is reversed.
    const int64_t newly_refunded = next.bought == credit.bought ? next.refunded - credit.refunded : 0;
    const int64_t excess = credit.amount - next.amount;
    // What a reversal would give back, were it not for a change of plan.
    const int64_t withheld = std::min<int64_t>(excess, 0) - newly_refunded;
    if (excess <= 0 && withheld <= 0) continue;
    Wallet wallet(books, books.OpenAccount(was.row.owner), credit.currency);
    if (excess > 0) wallet.TakeBack(due.lot(), excess, std::clamp<int64_t>(newly_refunded, 0, excess));
    if (withheld > 0) wallet.OweAgain(due.row.key, withheld);
    wallet.Record(kind, &due.row);
  }
  for (const Credit& credit : due.grant.credits) {
    const int64_t missing = credit.amount - (same_owner ? was.grant.Find(credit.currency).amount : 0);
    if (missing <= 0) continue;
    Wallet wallet(books, books.OpenAccount(due.row.owner), credit.currency);
    wallet.Give(due.lot(), missing, /*is_new=*/!was.row.lot_time);
    wallet.Record(kind, &due.row);
  }
}

void PostAccess(Books& books, const Posted& was, const Posted& due) {
  const AccountKey from = was.row.access_holder();
  const AccountKey to = due.row.access_holder();
  if (due.row.handed_to && due.row.handed_to != was.row.handed_to)
    books.AddBackReference(to, BackReference::Kind::kHandover, due.row.purchase);
  if (was.grant.access == due.grant.access && from == to) return;
  if (was.grant.access) RemoveAccess(books, books.OpenAccount(from), *was.grant.access);
  if (due.grant.access) AddAccess(books, books.OpenAccount(to), *due.grant.access);
}

void CountInLifetime(Books& books, const Transaction& transaction, int64_t step) {
  if (!transaction.owner) return;
  Account& owner = books.OpenAccount(transaction.owner);
  owner.lifetime_purchases += step;
  if (transaction.facts.refunded.part > 0) owner.lifetime_refunds += step;
}

// A later catalog must keep whatever this transaction may yet post.
void KeepInCatalog(Books& books, const Transaction& transaction) {
  const v1::Product* product = books.catalog().ProductOf(transaction.facts.terms);
  if (product == nullptr) return;
  auto& names = books.effects().names_in_use;
  names.emplace(true, product->id());
  for (const v1::Amount& credit : product->credits()) names.emplace(false, credit.currency());
}

void AddChangesToFeed(Books& books, const Purchase& purchase, const Transaction& before,
                      const Transaction& after) {
  if (!after.purchased()) return;
  const auto visible = [](const Transaction& row) {
    const Facts& facts = row.facts;
    return std::tie(facts.terms, facts.refunded, facts.access_units, facts.revoked, row.cut_time,
                    row.cut_refunds, row.waits_for, row.handed_to);
  };
  const bool parked_event = books.new_event != nullptr && books.new_event->type == v1::StoreEvent::PURCHASE;
  if (visible(before) != visible(after) || (parked_event && !after.granted())) {
    books.AddToFeed({after.granted() ? Change::Kind::kTransaction : Change::Kind::kParked,
                     {},
                     purchase.version,
                     purchase.key,
                     after.key});
  }
  if (before.purchased() && before.owner != after.owner)
    RecordOwnerChange(books, purchase, after, before.owner);
}

}  // namespace

void Post(Books& books, Purchase& purchase, Transaction transaction) {
  static const Transaction* const nothing = new Transaction;
  const Transaction* stored = books.Peek<Transaction>(transaction.id());
  const Transaction& before = stored != nullptr ? *stored : *nothing;
  ChooseCatalogAndWait(books, before, transaction);
  if (transaction == before) return;

  const Posted was{before, GrantOf(before, books.CatalogOf(before))};
  Posted due{transaction, GrantOf(transaction, books.CatalogOf(transaction))};
  if (transaction.granted() && !Fits(books, was, due)) {
    transaction.waits_for = v1::Transaction::ROOM;
    if (before.catalog_version == 0) transaction.catalog_version = 0;
    due.grant = {};
    books.OpenAccount(transaction.owner).has_waiting_grants = true;
    books.AddBackReference(transaction.owner, BackReference::Kind::kWaitingGrant, purchase.key);
  }
  AddChangesToFeed(books, purchase, before, transaction);
  if (transaction.granted()) RetimeLots(books, was, transaction);
  PostCredits(books, was, due);
  PostAccess(books, was, due);
  PostShares(books, transaction, was.grant.shares, due.grant.shares);
  CountInLifetime(books, before, -1);
  CountInLifetime(books, transaction, 1);
  if (transaction.catalog_version != before.catalog_version ||
      transaction.facts.terms.product_id != before.facts.terms.product_id)
    KeepInCatalog(books, transaction);

  const bool new_owner = transaction.owner != before.owner;
  const Instant old_settled_time = before.facts.settled_time;
  if (new_owner && transaction.owner && books.OpenAccount(transaction.owner).erased)
    ErasePayloads(books, purchase);
  const Transaction& saved = books.Put(std::move(transaction));
  if (new_owner) ReviewRefundRequests(books, purchase, saved.key);
  ReviewAfterSettling(books, purchase, saved.key, old_settled_time, saved.facts.settled_time);
  OweAcknowledgement(books, purchase, saved);
}

void RecordOwnerChange(Books& books, const Purchase& purchase, const Transaction& transaction,
                       AccountKey previous) {
  books.AddToFeed(
      {Change::Kind::kOwner, transaction.owner, purchase.version, purchase.key, transaction.key, previous});
  if (previous) books.AddBackReference(previous, BackReference::Kind::kPurchase, purchase.key);
}

void ErasePayloads(Books& books, const Purchase& purchase) {
  books.effects().erased_purchases.insert(purchase.key);
  books.effects().erased_events.insert(purchase.first_events.begin(), purchase.first_events.end());
}

}  // namespace entitled::rules
