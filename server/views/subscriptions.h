#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/query_service.pb.h"
#include "server/views/describe.h"

namespace entitled::views {

absl::StatusOr<v1::ListSubscriptionsResponse> ListSubscriptions(Books& books,
                                                                const v1::ListSubscriptionsRequest& request);

}  // namespace entitled::views
