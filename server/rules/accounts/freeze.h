#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/account_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

absl::StatusOr<v1::FreezeAccountResponse> FreezeAccount(Books& books,
                                                        const v1::FreezeAccountRequest& request);
absl::StatusOr<v1::UnfreezeAccountResponse> UnfreezeAccount(Books& books,
                                                            const v1::UnfreezeAccountRequest& request);

}  // namespace entitled::rules
