#include "server/rules/currency/due.h"

#include <utility>

#include "server/rules/currency/reservations.h"
#include "server/rules/currency/wallet.h"

namespace entitled::rules {
namespace {

void ExpireLots(Books& books, Account& account, Instant now) {
  // A copy, since a currency with nothing left to expire drops out of the list.
  for (const Outlook& outlook : std::vector(account.outlooks)) {
    if (outlook.next_expire_time && outlook.next_expire_time <= now)
      Wallet(books, account, outlook.currency, now).ExpireDue();
  }
}

}  // namespace

void RunWhatIsDue(Books& books, Account& account) {
  // The operation under way is not the cause of any of this.
  storage::Cause cause = std::exchange(books.cause, {});
  Event* const new_event = std::exchange(books.new_event, nullptr);
  for (const Reservation& reservation : OpenReservations(books, account)) {
    if (reservation.end_time > books.now) break;
    ExpireLots(books, account, reservation.end_time);
    TimeOut(books, account, reservation);
  }
  ExpireLots(books, account, books.now);
  books.cause = std::move(cause);
  books.new_event = new_event;
}

absl::StatusOr<const Account*> UpToDate(Books& books, const Account* found) {
  if (found == nullptr || !IsDue(*found, books.now)) return found;
  if (!books.is_write) return NeedsWrite();
  return &books.OpenAccount(found->key);
}

absl::Status NeedsWrite() { return absl::AbortedError("something is due"); }

}  // namespace entitled::rules
