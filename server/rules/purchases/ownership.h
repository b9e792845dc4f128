#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "entitled/v1/ingest_service.pb.h"
#include "server/rules/books.h"

// The ways in which a purchase finds its player other than by the store's data: a claim, an assignment and a
// handover.
namespace entitled::rules {

// Adds each event's own outcome to `outcomes`, if that is given.
absl::StatusOr<v1::ClaimPurchaseResponse> ClaimPurchase(Books& books, const v1::ClaimPurchaseRequest& request,
                                                        std::vector<v1::Outcome>* outcomes = nullptr);

// These two return the purchase's key.
absl::StatusOr<PurchaseKey> AssignPurchase(Books& books, const v1::AssignPurchaseRequest& request);
absl::StatusOr<PurchaseKey> HandOverPurchase(Books& books, const v1::HandOverPurchaseRequest& request);

// The transactions whose access an open account has through a handover.
std::vector<const Transaction*> TransactionsHandedTo(Books& books, AccountKey account);

}  // namespace entitled::rules
