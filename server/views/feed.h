#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/feed_service.pb.h"
#include "server/views/describe.h"

namespace entitled::views {

absl::StatusOr<v1::ListChangesResponse> ListChanges(Books& books, const v1::ListChangesRequest& request);

}  // namespace entitled::views
