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

// The same two for what is reserved and what expires next. Call UpdateDueTime after changing a time.
const Outlook& OutlookOf(const Account* account, absl::string_view currency);
Outlook& OpenOutlook(Account& account, const std::string& currency);

// Works the account's due_time out again, and drops the outlooks that have nothing to say.
void UpdateDueTime(Account& account);

// Whether the balance can rise by so much, and still take back what is reserved.
bool HasRoom(const Account& account, absl::string_view currency, int64_t amount);

// The refusal of a request that would take a balance past its limit.
absl::Status BalanceLimit(absl::string_view currency);

// The balance in every catalog currency. An account that is null or erased has zeros.
void ListBalances(const Catalog& catalog, const Account* account,
                  google::protobuf::RepeatedPtrField<v1::Balance>& balances);

void SetAmount(const Delta& delta, v1::Amount& amount);

}  // namespace entitled::rules
