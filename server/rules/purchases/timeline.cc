#include "server/rules/purchases/timeline.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace entitled::rules {
namespace {

Instant StartOf(const Transaction& transaction) { return transaction.facts.terms.start_time; }

const Transaction* Earlier(const Transaction* a, const Transaction* b) {
  return a == nullptr || (b != nullptr && StartOf(*b) < StartOf(*a)) ? b : a;
}

// Whether the store gives back the rest of a period when `next` cuts it short: a paid change of plan does.
bool RefundsUnusedPart(const Terms& cut, const Terms& next) {
  const bool other_plan = !cut.plan_id.empty() && !next.plan_id.empty() && next.plan_id != cut.plan_id;
  return (next.product_id != cut.product_id || other_plan) && !next.access_only &&
         !next.keep_replaced_credits;
}

void Cut(Transaction& transaction, const Transaction* next) {
  const Terms& terms = transaction.facts.terms;
  const bool cut = next != nullptr && terms.expire_time &&
                   StartOf(*next) < std::max(terms.expire_time, terms.grace_expire_time);
  transaction.cut_time = cut ? StartOf(*next) : Instant();
  transaction.cut_refunds = cut && RefundsUnusedPart(terms, next->facts.terms);
}

// The account that a transaction's events name. A store token stands for the account that it was linked to
// then.
AccountKey NamedAccount(Books& books, const Transaction& transaction) {
  const AccountKey named = transaction.facts.named_account;
  if (const Account* token = named ? books.Find<Account>({named}) : nullptr) {
    for (const storage::DatedAccount& former : token->former_accounts) {
      if (StartOf(transaction) <= former.time) return former.account;
    }
  }
  return books.ResolveAccount(named);
}

// Each transaction has the owner of the one before it, unless something says otherwise.
void SetOwners(Books& books, std::vector<Transaction>& transactions, const PurchaseContext& context) {
  AccountKey assigned = context.assigned_to;
  AccountKey owner = context.earlier_owner;
  bool handed_over = false;
  auto next_handover = context.handovers.begin();
  for (Transaction& transaction : transactions) {
    for (; next_handover != context.handovers.end() && next_handover->time < StartOf(transaction);
         ++next_handover) {
      owner = next_handover->account;
      assigned = {};
      handed_over = true;
    }
    // The store goes on naming the old account in renewals. After a handover its word counts only for a new
    // payment.
    const AccountKey named = NamedAccount(books, transaction);
    if (named && (!handed_over || (transaction.facts.terms.player_started &&
                                   !WasErasedBefore(books, named, StartOf(transaction))))) {
      owner = named;
      handed_over = false;
    } else if (transaction.payer) {
      owner = transaction.payer;
    }
    transaction.owner = books.ResolveAccount(assigned ? assigned : owner);
    transaction.handed_to = next_handover != context.handovers.end()
                                ? books.ResolveAccount(context.handovers.back().account)
                                : AccountKey();
  }
}

}  // namespace

bool ComesBefore(const Transaction& a, const Transaction& b, absl::string_view purchase_id) {
  const auto rank = [&](const Transaction& transaction) {
    const absl::string_view id =
        transaction.transaction_id.empty() ? purchase_id : transaction.transaction_id;
    return std::tuple(StartOf(transaction), id, absl::string_view(transaction.item_id));
  };
  return rank(a) < rank(b);
}

const Transaction* Arrange(Books& books, std::vector<Transaction>& transactions,
                           absl::string_view purchase_id, const PurchaseContext& context) {
  if (transactions.empty()) return nullptr;
  std::sort(transactions.begin(), transactions.end(),
            [&](const Transaction& a, const Transaction& b) { return ComesBefore(a, b, purchase_id); });

  SetOwners(books, transactions, context);

  const Transaction* replacement = nullptr;
  for (const Transaction* candidate : context.replacements) {
    // A purchase can't take over from one that began after it. This is what makes a loop harmless.
    if (StartOf(*candidate) >= StartOf(transactions.front())) replacement = Earlier(replacement, candidate);
  }

  // For each item: the transaction last seen on the way back, and the first that starts later than that one.
  std::map<absl::string_view, std::pair<const Transaction*, const Transaction*>> items;
  for (auto transaction = transactions.rbegin(); transaction != transactions.rend(); ++transaction) {
    auto& [last_seen, later] = items[transaction->item_id];
    if (last_seen != nullptr && StartOf(*last_seen) > StartOf(*transaction)) later = last_seen;
    last_seen = &*transaction;
    Cut(*transaction, Earlier(later, replacement));
  }
  return replacement;
}

bool WasErasedBefore(Books& books, AccountKey account, Instant start_time) {
  return IsErased(books, account) && books.Find<Account>({account})->erase_time < start_time;
}

bool AltersTimeline(const Facts& before, const Facts& after) {
  const auto shape = [](const Facts& facts) {
    const Terms& terms = facts.terms;
    return std::tie(facts.named_account, terms.start_time, terms.expire_time, terms.grace_expire_time,
                    terms.product_id, terms.plan_id, terms.access_only, terms.keep_replaced_credits,
                    terms.player_started);
  };
  return shape(before) != shape(after);
}

}  // namespace entitled::rules
