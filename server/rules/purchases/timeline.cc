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

void Cut(Transaction& transaction, const Transaction* next) {
  const Terms& terms = transaction.facts.terms;
  const bool cut = next != nullptr && terms.expire_time &&
                   StartOf(*next) < std::max(terms.expire_time, terms.grace_expire_time);
  transaction.cut_time = cut ? StartOf(*next) : Instant();
  transaction.cut_refunds =
      cut && next->facts.terms.product_id != terms.product_id && !next->facts.terms.access_only;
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

void Arrange(std::vector<Transaction>& transactions, absl::string_view purchase_id,
             const PurchaseContext& context) {
  if (transactions.empty()) return;
  std::sort(transactions.begin(), transactions.end(),
            [&](const Transaction& a, const Transaction& b) { return ComesBefore(a, b, purchase_id); });

  AccountKey owner = context.earlier_owner;
  for (Transaction& transaction : transactions) {
    if (transaction.facts.named_account) owner = transaction.facts.named_account;
    transaction.owner = context.assigned_to ? context.assigned_to : owner;
  }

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
}

bool AltersTimeline(const Facts& before, const Facts& after) {
  const auto shape = [](const Facts& facts) {
    const Terms& terms = facts.terms;
    return std::tie(facts.named_account, terms.start_time, terms.expire_time, terms.grace_expire_time,
                    terms.product_id, terms.access_only);
  };
  return shape(before) != shape(after);
}

}  // namespace entitled::rules
