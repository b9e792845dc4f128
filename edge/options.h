#pragma once

#include <optional>
#include <string>

#include "client/connection.h"
#include "edge/apple/app_store.h"
#include "edge/http/webhook_server.h"
#include "edge/play/play_store.h"
#include "edge/relay/recovery.h"

namespace entitled::edge {

struct Options {
  // Long enough to reconnect. A store should hear of an outage within seconds: it has retries of its own.
  ClientOptions service = {
      .deadline = absl::Seconds(5), .max_attempts = 10, .max_backoff = absl::Milliseconds(400)};
  bool allow_unauthenticated = false;
  AppleOptions apple;
  PlayOptions play;

  WebhookServerOptions webhooks;
  std::string receipts_listen;
  std::string policy;
  std::string metrics_listen;
  absl::Duration sweep_interval = absl::Hours(1);
  absl::Duration sweep_window = absl::Hours(72);

  // Set for the backfill command.
  std::optional<Recovery::Scope> backfill;
};

// Fills `options` from the command line. Returns an exit code if that is all there is to do.
std::optional<int> ParseFlags(int argc, char** argv, Options& options);

}  // namespace entitled::edge
