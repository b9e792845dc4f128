#pragma once

#include "absl/status/status.h"
#include "server/rules/books.h"

// Currency expires and reservations run out with nobody asking. An account's row says when the next such
// thing is due, and whoever opens the account after that first does it. So no call sees the account as it was
// before.
namespace entitled::rules {

inline bool IsDue(const Account& account, Instant now) { return account.due_time && account.due_time <= now; }

// Ends the reservations and empties the lots whose time has come, in the order of their times.
// Books::OpenAccount calls it.
void RunWhatIsDue(Books& books, Account& account);

// The account to show balances from: `found`, which may be null, or what it is after all that is due. That
// takes a write, so in a read it is NeedsWrite instead.
absl::StatusOr<const Account*> UpToDate(Books& books, const Account* found);

// Not a failure: it has the operation run again on the write path.
absl::Status NeedsWrite();

}  // namespace entitled::rules
