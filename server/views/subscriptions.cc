#include "server/views/subscriptions.h"

#include <functional>
#include <map>

#include "server/rules/input.h"
#include "server/rules/purchases/ownership.h"
#include "server/rules/purchases/subscription_state.h"
#include "server/views/accounts.h"
#include "server/views/pager.h"

namespace entitled::views {
namespace {

v1::Subscription DescribeSubscription(const rules::SubscriptionState& state) {
  const Terms& terms = state.period->facts.terms;
  v1::Subscription out;
  SetStore(state.store, out);
  out.set_product_id(terms.product_id);
  out.set_plan_id(terms.plan_id);
  out.set_state(state.state);
  out.set_trial(terms.trial);
  if (state.renewal != Terms::Renewal::kUnknown) out.set_will_renew(state.renewal == Terms::Renewal::kRenews);
  out.set_next_product_id(state.next_product_id);
  out.set_next_plan_id(state.next_plan_id);
  *out.mutable_start_time() = rules::ToTimestamp(terms.start_time);
  const Instant cut = state.period->cut_time;
  *out.mutable_expire_time() = rules::ToTimestamp(cut ? std::min(cut, terms.expire_time) : terms.expire_time);
  if (state.state == v1::Subscription::GRACE)
    *out.mutable_grace_expire_time() = rules::ToTimestamp(terms.grace_expire_time);
  return out;
}

}  // namespace

absl::StatusOr<v1::ListSubscriptionsResponse> ListSubscriptions(Books& books,
                                                                const v1::ListSubscriptionsRequest& request) {
  ASSIGN_OR_RETURN(const AccountKey key, rules::ReadAccountKey(request.environment(), request.account_id()));
  ASSIGN_OR_RETURN(const Pager pager, Pager::Open(request));
  const bool visible = IsVisible(books, key);
  std::vector<const Transaction*> periods = rules::TransactionsHandedTo(books, key);
  for (const Transaction& period : books.QueryIfStored(query::kLastPeriodsOfOwner, key))
    periods.push_back(&period);
  v1::ListSubscriptionsResponse response;
  if (!visible) return response;

  using SortKey = std::pair<Instant, Digest>;
  std::map<SortKey, rules::SubscriptionState, std::greater<>> newest_first;
  for (rules::SubscriptionState& state : rules::SubscriptionsOf(books, key, periods)) {
    const SortKey place{state.period->facts.terms.start_time, state.period->key};
    if (!pager.after() || place < SortKey{pager.start_time(), pager.start().first})
      newest_first[place] = std::move(state);
  }
  response.set_next_page_token(pager.Fill(
      newest_first,
      [](const auto& row) {
        return Position{row.first.first.unix_micros, row.first.second};
      },
      [&](const auto& row) {
        return Append(response.mutable_subscriptions(), DescribeSubscription(row.second));
      }));
  return response;
}

}  // namespace entitled::views
