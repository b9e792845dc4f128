#pragma once

#include "absl/status/status.h"
#include "client/cli/session.h"

namespace entitled::cli {

// Sends the events in the "file" argument in batches, reports each bad line, and prints the totals.
absl::Status ImportEvents(Session& session);

}  // namespace entitled::cli
