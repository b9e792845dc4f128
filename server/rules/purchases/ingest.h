#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "entitled/v1/admin_service.pb.h"
#include "entitled/v1/ingest_service.pb.h"
#include "server/rules/books.h"
#include "server/rules/purchases/event_input.h"

// The ways in which a purchase hears from outside: an event, a claim and an assignment.
namespace entitled::rules {

// Stores an event with its effects, unless its key is known.
v1::Outcome Ingest(Books& books, const Delivery& delivery);

absl::StatusOr<v1::ClaimPurchaseResponse> ClaimPurchase(Books& books,
                                                        const v1::ClaimPurchaseRequest& request);

// Returns the purchase's key.
absl::StatusOr<PurchaseKey> AssignPurchase(Books& books, const v1::AssignPurchaseRequest& request);

}  // namespace entitled::rules
