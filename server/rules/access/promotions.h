#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/ledger_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

absl::StatusOr<v1::GrantPromotionResponse> GrantPromotion(Books& books,
                                                          const v1::GrantPromotionRequest& request);
absl::StatusOr<v1::RevokePromotionResponse> RevokePromotion(Books& books,
                                                            const v1::RevokePromotionRequest& request);

}  // namespace entitled::rules
