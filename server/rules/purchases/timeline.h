#pragma once

#include <span>
#include <vector>

#include "server/rules/books.h"
#include "server/rules/records.h"

// How the transactions of one purchase bear on each other: who owns each, and where each period is cut short.
namespace entitled::rules {

// What comes from outside the transactions.
struct PurchaseContext {
  AccountKey assigned_to;
  // Owns the first transaction unless it names an account.
  AccountKey earlier_owner;
  // The first transaction of each purchase that replaces this one.
  std::vector<const Transaction*> replacements;
  std::span<const storage::DatedAccount> handovers;
};

// The order of a purchase's transactions: by start_time, then id.
bool ComesBefore(const Transaction& a, const Transaction& b, absl::string_view purchase_id);

// Sorts purchased transactions, and sets their owners, access holders and cuts. They are all of the
// purchase's, or all from some start_time on. Returns the one of the replacements that counts, if any.
const Transaction* Arrange(Books& books, std::vector<Transaction>& transactions,
                           absl::string_view purchase_id, const PurchaseContext& context);

// Whether the account had been erased by the time of a payment.
bool WasErasedBefore(Books& books, AccountKey account, Instant start_time);

// Whether a change of facts can alter any owner or cut.
bool AltersTimeline(const Facts& before, const Facts& after);

}  // namespace entitled::rules
