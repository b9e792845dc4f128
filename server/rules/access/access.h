#pragma once

#include <string>
#include <vector>

#include "entitled/v1/query_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Works out an account's access from what it holds, the current catalog and the clock.
class AccessReader {
 public:
  AccessReader(Books& books, AccountKey account);
  // With the account's live holdings at hand.
  AccessReader(Books& books, AccountKey account, std::vector<const Holding*> holdings)
      : books_(books), account_(account), holdings_(std::move(holdings)) {}

  v1::Access To(const std::string& entitlement);

  // Those that it may have now, in order.
  std::set<std::string> Candidates();

 private:
  Books& books_;
  const AccountKey account_;
  std::vector<const Holding*> holdings_;
};

}  // namespace entitled::rules
