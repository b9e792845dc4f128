#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

absl::StatusOr<v1::GrantPromotionResponse> GrantPromotion(Books& books,
                                                          const v1::GrantPromotionRequest& request);
absl::StatusOr<v1::RevokePromotionResponse> RevokePromotion(Books& books,
                                                            const v1::RevokePromotionRequest& request);

// Moves the records by which a guest's promotions are audited. Call it before its holdings move.
void MovePromotionRequests(Books& books, const Account& guest, const Account& target);

}  // namespace entitled::rules
