#include "server/audit/purchase_audit.h"

#include "server/audit/economy_audit.h"
#include "server/rules/purchases/cutover.h"
#include "server/rules/purchases/event_input.h"
#include "server/rules/purchases/facts.h"
#include "server/rules/purchases/grant.h"
#include "server/rules/purchases/refund_requests.h"
#include "server/rules/purchases/settlement.h"

namespace entitled::audit {
namespace {

using Events = std::vector<const Event*>;

// Every transaction that the events speak of, with its facts.
std::map<TransactionKey, Transaction> RecomputeFacts(const Purchase& purchase, const Events& events) {
  std::map<TransactionKey, Events> by_transaction;
  for (const Event* event : events) {
    if (event->type == v1::StoreEvent::NOTICE || event->type == v1::StoreEvent::CONSUMPTION_REQUEST) continue;
    by_transaction[rules::TransactionKeyOf(*event, purchase.purchase_id)].push_back(event);
  }
  std::map<TransactionKey, Transaction> transactions;
  for (const auto& [key, own] : by_transaction) {
    const auto order = key == key.payment() ? by_transaction.end() : by_transaction.find(key.payment());
    transactions[key] = {
        .key = key,
        .transaction_id = own[0]->transaction_id,
        .item_id = own[0]->item_id,
        .facts = rules::FactsOf(own, order != by_transaction.end() ? order->second : Events())};
  }
  return transactions;
}

void AuditLink(const Purchase& purchase, const Events& events, Report& report) {
  const Event* link = nullptr;
  for (const Event* event : events) {
    if (rules::StatesReplacement(*event, purchase.purchase_id) && rules::Outranks(*event, link)) link = event;
  }
  report.Compare(purchase.replaces,
                 link != nullptr ? PurchaseKey::Of(link->store, link->environment, link->replaces_purchase_id)
                                 : PurchaseKey(),
                 "replaces_key");
}

void AuditShares(Books& books, const Transaction& transaction, Report& report) {
  std::map<std::string, int64_t> stored;
  std::map<std::string, int64_t> expected;
  const auto name = [](AccountKey creator, const std::string& currency, bool earned) {
    return absl::StrCat(earned ? "earned by " : "reversed from ", creator.Hex(), " in ", currency);
  };
  for (const Total& total : books.Query(query::kEarningsOfTransaction, transaction.key)) {
    const bool earned = total.kind == v1::EarningEntry::EARNED;
    stored[name(total.account, total.currency, earned)] += earned ? total.amount : -total.amount;
  }
  for (const rules::Share& share : rules::GrantOf(transaction, books.CatalogOf(transaction)).shares) {
    const AccountKey creator = rules::CreatorKey(transaction.environment, share.creator_id);
    expected[name(creator, share.currency, true)] = share.earned_micros;
    expected[name(creator, share.currency, false)] = share.reversed_micros;
  }
  report.CompareSums(stored, expected, "earning_entries of transaction " + transaction.key.Hex());
}

void AuditTransaction(Books& books, const Purchase& purchase, const Transaction& stored,
                      const Transaction& expected, Report& report) {
  const std::string name = absl::StrCat("transaction ", stored.key.Hex(), " ");
  Facts facts = expected.facts;
  // Format 1 kept no order id for a transaction that has only a refund.
  if (!expected.purchased() && stored.facts.terms.order_id.empty()) facts.terms.order_id.clear();
  report.Compare(stored.facts, facts, name, "facts");
  if (!expected.purchased()) return;
  report.Compare(stored.owner, expected.owner, name, "owner_key");
  report.Compare(stored.handed_to, expected.handed_to, name, "handed_to_key");
  if (stored.owner && books.Find<Account>({stored.owner}) == nullptr)
    report.Add(name + "owner's account", "none", "a row");
  report.Compare(stored.cut_time, expected.cut_time, name, "cut_time");
  report.Compare(stored.cut_refunds, expected.cut_refunds, name, "cut_refunds");
  // One that waits for anything but an owner may be about to be released.
  if (stored.granted() || stored.waits_for == v1::Transaction::OWNER ||
      stored.waits_for == v1::Transaction::NEW_OWNER) {
    const auto wait = rules::WasErasedBefore(books, stored.owner, stored.facts.terms.start_time)
                          ? v1::Transaction::NEW_OWNER
                          : rules::WaitOf(stored, books.CatalogOf(stored));
    report.Compare<int64_t>(stored.waits_for, wait, name, "waits_for");
  }
  report.Compare(stored.refunded_at_cutover, rules::RefundedAtCutover(books, purchase, stored), name,
                 "what was refunded at the cutover");
  AuditShares(books, stored, report);
  AuditFollowers(books, purchase, stored, report);
}

void AuditTransactions(Books& books, const Purchase& purchase, const Events& events, Report& report) {
  std::map<TransactionKey, Transaction> expected = RecomputeFacts(purchase, events);
  books.QueryIfStored(query::kTransactionsOfPurchase, purchase.key);
  std::vector<Transaction> purchased;
  for (auto& [key, transaction] : expected) {
    // A claim is not an event, so the row is the only record of it.
    if (const Transaction* stored = books.Peek<Transaction>({purchase.key, key}))
      transaction.payer = stored->payer;
    if (transaction.purchased()) purchased.push_back(transaction);
  }
  rules::Arrange(books, purchased, purchase.purchase_id, rules::ContextOf(books, purchase));
  report.Compare<int64_t>(purchase.transaction_count, std::ssize(purchased), "transaction_count");
  if (!purchased.empty()) {
    report.Compare(purchase.first_transaction, purchased.front().key, "first_transaction_key");
    report.Compare(books.ResolveAccount(purchase.last_owner), purchased.back().access_holder(),
                   "last_owner_key");
  }
  for (Transaction& transaction : purchased) expected[transaction.key] = std::move(transaction);

  for (const auto& [key, transaction] : expected) {
    if (!transaction.purchased()) books.Prefetch<Transaction>({purchase.key, key});
  }
  const std::vector<const Transaction*> rows = books.KnownChildren<Transaction>(purchase.key);
  report.Compare(purchase.has_extra_transactions, rows.size() > 1, "has_extra_transactions");
  for (const Transaction* stored : rows) {
    const auto found = expected.extract(stored->key);
    if (found.empty()) {
      report.Add("transaction " + stored->key.Hex(), "a row", "none, since no event speaks of it");
    } else {
      AuditTransaction(books, purchase, *stored, found.mapped(), report);
    }
  }
  for (const auto& [key, transaction] : expected) report.Add("transaction " + key.Hex(), "none", "a row");
}

void AuditRefundRequests(Books& books, const Purchase& purchase, const Events& events, Report& report) {
  const int64_t stored_count = std::ssize(books.Children(query::kRefundRequestsOfPurchase, purchase.key));
  int64_t count = 0;
  for (const Event* event : events) {
    if (event->type != v1::StoreEvent::CONSUMPTION_REQUEST) continue;
    ++count;
    RefundRequest expected = rules::RefundRequestOf(*event, purchase.purchase_id);
    const RefundRequest* stored = books.Peek<RefundRequest>(expected.id());
    expected.answered = stored != nullptr && stored->answered;
    report.Compare(stored != nullptr ? *stored : RefundRequest(), rules::Reviewed(books, expected),
                   "refund request ", event->key.Hex());
  }
  report.Compare(stored_count, count, "the number of refund_requests");
}

}  // namespace

void AuditPurchase(Books& books, PurchaseKey key, Differences& differences) {
  Report report(differences, "purchase " + key.Hex());
  if (books.Find<Purchase>({key}) == nullptr) return report.Add("purchases", "none", "a row");
  const Purchase& purchase = books.OpenPurchase(key);
  const Events events = rules::AllEventsOf(books, purchase);
  report.Compare<int64_t>(purchase.event_count, std::ssize(events), "event_count");
  AuditLink(purchase, events, report);
  AuditTransactions(books, purchase, events, report);
  AuditRefundRequests(books, purchase, events, report);
  if (books.Missed()) return;
  if (const auto contradiction = books.TakeContradiction())
    report.Add(contradiction->description, "none", "a row");
}

}  // namespace entitled::audit
