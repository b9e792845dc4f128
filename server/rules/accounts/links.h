#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "entitled/v1/account_service.pb.h"
#include "entitled/v1/admin_service.pb.h"
#include "server/rules/books.h"

// A store token has an account row of its own, as anything that an event names does. Linking merges that row
// into the player's account, in both environments, so the events that name it need no other rule.
namespace entitled::rules {

// `random` makes the account's own token, if it has none yet. Moving purchases that named the token earlier
// needs a batch to itself: unless this one `is_alone`, the rule then changes nothing and returns no response.
absl::StatusOr<std::optional<v1::LinkAccountResponse>> LinkAccount(Books& books,
                                                                   const v1::LinkAccountRequest& request,
                                                                   Digest random, bool is_alone);

// One row of ImportLinks. Returns APPLIED or DUPLICATE, or OUTCOME_UNSPECIFIED where LinkAccount has no
// response.
absl::StatusOr<v1::Outcome> ImportLink(Books& books, v1::Environment environment,
                                       const v1::ImportLinksRequest::Link& link, bool validate_only,
                                       bool is_alone);

}  // namespace entitled::rules
