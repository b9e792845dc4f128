#include "server/rules/purchases/subscription_state.h"

#include <algorithm>
#include <map>

#include "server/rules/purchases/grant.h"

namespace entitled::rules {
namespace {

// `is_last` says that the purchase's next renewal would be this account's too.
v1::Subscription::State StateOf(Books& books, const Transaction& period, bool is_last) {
  const std::optional<ProductAccess> access = GrantOf(period, books.CatalogOf(period)).access;
  if (!access) return v1::Subscription::EXPIRED;
  if (books.now < access->start_time) return v1::Subscription::UPCOMING;
  if (books.now < access->expire_time) return v1::Subscription::ACTIVE;
  if (books.now < access->until_time) return v1::Subscription::GRACE;
  const v1::StoreEvent::Suspension suspension = period.facts.terms.suspension;
  if (!is_last || suspension == v1::StoreEvent::SUSPENSION_UNSPECIFIED) return v1::Subscription::EXPIRED;
  return suspension == v1::StoreEvent::PAUSED ? v1::Subscription::PAUSED : v1::Subscription::ON_HOLD;
}

// `periods` are those of one item, oldest first.
SubscriptionState StateOfItem(Books& books, const Purchase& purchase, AccountKey account,
                              const std::vector<const Transaction*>& periods) {
  auto current = periods.begin();
  while (current + 1 != periods.end() && current[1]->facts.terms.start_time <= books.now) ++current;
  const bool is_last = purchase.replaced_by.empty() && books.ResolveAccount(purchase.last_owner) == account;
  const Terms& terms = (*current)->facts.terms;
  SubscriptionState state{*current, purchase.store, StateOf(books, **current, is_last)};
  if (state.state == v1::Subscription::EXPIRED && current + 1 == periods.end()) {
    state.renewal = Terms::Renewal::kEnds;
    return state;
  }
  // A renewal can be known before it starts. What the player chose since is in that later period.
  const Terms& last = periods.back()->facts.terms;
  state.renewal = last.renewal;
  const bool changes_next = last.product_id != terms.product_id || last.plan_id != terms.plan_id;
  state.next_product_id = changes_next ? last.product_id : last.next_product_id;
  state.next_plan_id = changes_next ? last.plan_id : last.next_plan_id;
  return state;
}

}  // namespace

std::vector<SubscriptionState> SubscriptionsOf(Books& books, AccountKey account,
                                               std::span<const Transaction* const> transactions) {
  std::map<std::pair<PurchaseKey, absl::string_view>, std::vector<const Transaction*>> items;
  for (const Transaction* transaction : transactions) {
    const v1::Product* product = ProductOf(books, *transaction);
    if (transaction->granted() && product != nullptr && product->kind() == v1::Product::SUBSCRIPTION)
      items[{transaction->purchase, transaction->item_id}].push_back(transaction);
  }
  std::vector<SubscriptionState> states;
  for (auto& [item, periods] : items) {
    const Purchase* purchase = books.Find<Purchase>({item.first});
    if (purchase == nullptr) continue;
    std::ranges::sort(periods, {}, [](const Transaction* period) {
      return std::pair(period->facts.terms.start_time, period->key);
    });
    SubscriptionState state = StateOfItem(books, *purchase, account, periods);
    const bool goes_on_elsewhere =
        !purchase->replaced_by.empty() && books.ResolveAccount(purchase->last_owner) == account;
    if (state.state != v1::Subscription::EXPIRED || !goes_on_elsewhere) states.push_back(std::move(state));
  }
  return states;
}

}  // namespace entitled::rules
