#include "edge/relay/backfill.h"

#include <iostream>
#include <string>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/notification.h"
#include "common/proto_time.h"
#include "common/status.h"
#include "edge/relay/recovery.h"

namespace entitled::edge {
namespace {

absl::Status CheckReach(const BackfillOptions& options, const Client& client) {
  if (options.never_delivered) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::GetLedgerStartResponse ledger, client.GetLedgerStart({}));
  const absl::Time start = FromProto(ledger.start_time());
  if (ledger.has_cutover_time() || options.since >= start) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "--since is before this ledger began, so players could get again what another system delivered. "
      "Give --since ",
      absl::FormatTime("%Y-%m-%dT%H:%M:%E*SZ", start, absl::UTCTimeZone()),
      " or later; or set the catalog's cutover_time; or, if nothing delivered those purchases, add "
      "--never-delivered"));
}

}  // namespace

absl::Status Backfill(const BackfillOptions& options, const Client& client,
                      const std::vector<std::unique_ptr<Storefront>>& storefronts,
                      const ShutdownSignal& signal) {
  RETURN_IF_ERROR(CheckReach(options, client));
  absl::Notification stop;
  const std::jthread watcher([&](const std::stop_token& done) {
    while (!done.stop_requested()) {
      if (signal.WaitFor(absl::Milliseconds(50))) return stop.Notify();
    }
  });
  absl::Status status;
  for (const auto& storefront : storefronts) {
    if (storefront->api_apps().empty()) {
      status.Update(
          absl::InvalidArgumentError(absl::StrCat("a backfill needs an API key for ", storefront->label())));
    }
    for (const std::string& app_id : storefront->api_apps()) {
      Recovery recovery({.since = options.since}, stop);
      const absl::Status read = storefront->Recover(app_id, recovery);
      const Recovery::Tally& tally = recovery.tally();
      std::cout << storefront->label() << " " << app_id << ": " << tally.added << " new, " << tally.known
                << " known, " << tally.refused << " refused" << (read.ok() ? "" : ", unfinished")
                << std::endl;
      if (absl::IsCancelled(read)) return read;
      status.Update(read);
      if (tally.refused > 0)
        status.Update(absl::DataLossError("some records were refused; the log says why"));
    }
  }
  return status;
}

}  // namespace entitled::edge
