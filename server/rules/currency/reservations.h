#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

// A reservation is a spend that reverses itself unless it is captured in time. So a refund treats what it
// holds as spent, and a capture needs no funds.
namespace entitled::rules {

absl::StatusOr<v1::ReserveResponse> Reserve(Books& books, const v1::ReserveRequest& request);
absl::StatusOr<v1::CaptureResponse> Capture(Books& books, const v1::CaptureRequest& request);
absl::StatusOr<v1::ReleaseResponse> Release(Books& books, const v1::ReleaseRequest& request);

// Copies of an account's rows, soonest end first. Some may be past their end.
std::vector<Reservation> OpenReservations(Books& books, const Account& account);

// Returns all of a reservation, as of its end.
void TimeOut(Books& books, Account& account, const Reservation& reservation);

// For a merge.
void MoveReservations(Books& books, Account& guest, Account& target);

}  // namespace entitled::rules
