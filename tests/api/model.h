#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "common/api.h"

namespace entitled::test {

// All that happened, in no order, in one store and environment.
struct Happenings {
  v1::Catalog catalog;
  std::vector<v1::StoreEvent> events;
  // From a purchase id to an account.
  std::map<std::string, std::string> assignments;
  std::map<std::string, std::string> claims;
  // From a guest to the account that it was merged into.
  std::map<std::string, std::string> merges;
  // The grants and spends that were accepted and not reversed: account, then currency.
  std::map<std::string, std::map<std::string, int64_t>> requested;
};

// Named facts about the state, such as "balance ann gem" = "40". What is zero or absent is left out.
using Facts = std::map<std::string, std::string>;

// The rules, written for plainness and sharing nothing with the server: the state that must result.
Facts Predict(const Happenings& happenings, absl::Time now);

// How both sides put a fact into words.
void AddNumber(Facts& facts, const std::string& name, int64_t number);
std::string TransactionName(const std::string& purchase_id, const std::string& transaction_id,
                            const std::string& item_id);
std::string AccessText(v1::Access::State state, absl::Time until);

}  // namespace entitled::test
