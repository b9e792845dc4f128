#pragma once

#include <string>

#include "absl/status/status.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "server/rules/books.h"

// An account's totals in each currency, which are kept in its own row.
namespace entitled::rules {

// Zero if the account, which may be null, has never held the currency.
const Balance& BalanceOf(const Account* account, absl::string_view currency);

// The balance to change, new if need be. Only a Wallet and its parts may, since it is the sum of their rows.
Balance& OpenBalance(Books& books, Account& account, const std::string& currency);

// Whether the balance can rise by so much.
bool HasRoom(const Account& account, absl::string_view currency, int64_t amount);

// The refusal of a request that would take a balance past its limit.
absl::Status BalanceLimit(absl::string_view currency);

// The balance in every catalog currency. An account that is null or erased has zeros.
void ListBalances(const Catalog& catalog, const Account* account,
                  google::protobuf::RepeatedPtrField<v1::Balance>& balances);

}  // namespace entitled::rules
