#pragma once

#include "edge/play/api.h"
#include "edge/play/options.h"
#include "entitled/v1/task_service.pb.h"

// The tasks that tell Google something.
namespace entitled::edge::play {

// Which collection is likely to hold the task's token. The catalog's kind is not always Google's: a prepaid
// plan may be a pass.
Kind LikelyKind(const v1::Task& task);

// Acknowledges the purchase, or consumes it if the options say so. It is worth retrying for as long as Google
// shows the purchase as live and not acknowledged.
absl::Status Acknowledge(Api& api, const PlayOptions& options, const v1::Task& task);

absl::Status ReviewRefund(Api& api, const PlayOptions& options, const v1::Task& task);

}  // namespace entitled::edge::play
