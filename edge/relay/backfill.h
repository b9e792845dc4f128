#pragma once

#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "common/serving/shutdown.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

struct BackfillOptions {
  absl::Time since;
  // The operator's word that no other system delivered what was bought since then.
  bool never_delivered = false;
};

// Reads every store's records once, and prints a tally for each app. It refuses to reach back before the
// ledger began, unless the catalog has a cutover or `never_delivered` is set.
absl::Status Backfill(const BackfillOptions& options, const Client& client,
                      const std::vector<std::unique_ptr<Storefront>>& storefronts,
                      const ShutdownSignal& signal);

}  // namespace entitled::edge
