#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/session.h"

// Finds the purchase that a person means. They may have its own id, or only the id of a transaction or an
// order. The commands that use this have the parameters "id" and, except for `purchases find`, "store".
namespace entitled::cli {

inline const Parameter kAnyPurchaseId{"ID", "id", "A purchase, transaction or order id"};

// The purchase_id of the store's one purchase with this id, or nothing if there is none. An id that fits
// several is an error that lists them.
absl::StatusOr<std::optional<std::string>> LookUpPurchase(Session& session);

// The same, but an unknown id is UnknownPurchase().
absl::StatusOr<std::string> RequirePurchase(Session& session);

// The one transaction with this id, for a reward. Where the id fits several, it takes those of "account_id",
// and of "store" and "item" if they were given.
absl::StatusOr<v1::TransactionRef> RequireTransaction(Session& session);

// A sentence that says so if the other environment has this id, and otherwise nothing.
absl::StatusOr<std::string> MatchInOtherEnvironment(Session& session);

// NOT_FOUND, with where else the id is known, or else how to ask the store.
absl::Status UnknownPurchase(Session& session);

// One of the store's purchases in the session's environment, without its events.
absl::StatusOr<v1::Purchase> FetchPurchase(Session& session, const std::string& purchase_id);

}  // namespace entitled::cli
