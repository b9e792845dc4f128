#include "server/engine/caller_errors.h"

#include <glog/logging.h>

#include <string>

#include "absl/strings/cord.h"
#include "common/status.h"
#include "server/rules/catalog/stored_catalog.h"
#include "server/rules/input.h"
#include "storage/postgres/schema.h"

namespace entitled::engine {
namespace {

// On a DATA_LOSS status: the id of the account concerned, which is for the caller and not for the log.
constexpr absl::string_view kAccountIdPayload = "account_id";

}  // namespace

absl::Status StatusOf(const rules::Contradiction& contradiction) {
  absl::Status status = absl::DataLossError(contradiction.description);
  if (!contradiction.account_id.empty())
    status.SetPayload(kAccountIdPayload, absl::Cord(contradiction.account_id));
  return status;
}

absl::Status ForCaller(const absl::Status& failure) {
  using absl::StatusCode;
  LOG_EVERY_T(WARNING, 1) << "a batch failed: "
                          << failure.ToString(absl::StatusToStringMode::kWithNoExtraData);
  if (ReasonOf(failure) == storage::kWrongFormatReason || rules::IsUnreadableCatalog(failure)) return failure;
  if (absl::IsUnavailable(failure)) {
    return Error(StatusCode::kUnavailable, "DATABASE_UNAVAILABLE",
                 "the database is away; send it again with the same id");
  }
  if (absl::IsAborted(failure)) {
    return Error(StatusCode::kUnavailable, "CONTENDED",
                 "other writers held it up; send it again with the same id");
  }
  if (!absl::IsDataLoss(failure))
    return Error(StatusCode::kInternal, "INTERNAL", "nothing was changed; the server's log says why");
  const absl::optional<absl::Cord> account_id = failure.GetPayload(kAccountIdPayload);
  return Error(StatusCode::kInternal, "INTERNAL", "nothing was changed, because stored rows are wrong (",
               failure.message(), "); audit ",
               account_id ? "the account " + rules::Quoted(std::string(*account_id)) : "all accounts");
}

}  // namespace entitled::engine
