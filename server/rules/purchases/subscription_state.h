#pragma once

#include <span>
#include <string>
#include <vector>

#include "entitled/v1/query_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Where one item of one purchase stands for an account.
struct SubscriptionState {
  const Transaction* period = nullptr;  // The one that is running, or else the last.
  StoreId store;
  v1::Subscription::State state{};
  Terms::Renewal renewal{};
  std::string next_product_id;
  std::string next_plan_id;
};

// `transactions` has at least the last two periods of each subscription whose access the account has. One
// that has ended because another purchase replaced it is left out, since it goes on there.
std::vector<SubscriptionState> SubscriptionsOf(Books& books, AccountKey account,
                                               std::span<const Transaction* const> transactions);

}  // namespace entitled::rules
