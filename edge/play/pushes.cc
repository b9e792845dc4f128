#include "edge/play/pushes.h"

#include <glog/logging.h>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "common/proto_time.h"
#include "edge/base/crypto.h"
#include "edge/base/errors.h"
#include "edge/base/metrics.h"

namespace entitled::edge::play {
namespace {

// Google's API can lag behind its notifications. For this long, Pub/Sub is asked to send one again.
constexpr absl::Duration kYoung = absl::Minutes(15);
// After that a task asks, until Google would refund the purchase for want of an acknowledgement.
constexpr absl::Duration kLongestWait = absl::Hours(72);

absl::Duration AgeOf(const Notification& notification) { return absl::Now() - notification.send_time; }

}  // namespace

absl::StatusOr<v1::Outcome> Pushes::Take(absl::string_view body) {
  const absl::StatusOr<Notification> push = ParsePush(body);
  if (!push.ok())
    return Keep(body, options_.packages.front(), Fingerprint(body), push.status(), /*replay_later=*/false);

  absl::Status problem = options_.CheckPackage(push->package_name);
  if (problem.ok()) {
    const absl::Duration age = AgeOf(*push);
    absl::StatusOr<v1::Outcome> outcome =
        sync_.Deliver(*push, age < kLongestWait ? Sync::IfLacking::kCommitAndFail : Sync::IfLacking::kSettle);
    problem = outcome.status();
    const bool can_wait =
        absl::IsNotFound(problem) ? age >= kYoung : absl::IsAborted(problem) || IsSetupError(problem);
    if (!can_wait) return outcome;
  }
  return Keep(body, push->package_name, push->event_id, problem,
              /*replay_later=*/push->type != Notification::Type::kOther);
}

absl::Status Pushes::Replay(absl::string_view body) {
  ASSIGN_OR_RETURN(const Notification push, ParsePush(body));
  RETURN_IF_ERROR(options_.CheckPackage(push.package_name));
  return sync_.Deliver(push, AgeOf(push) < kLongestWait ? Sync::IfLacking::kFail : Sync::IfLacking::kSettle)
      .status();
}

absl::StatusOr<v1::Outcome> Pushes::Keep(absl::string_view body, const std::string& app_id,
                                         const std::string& id, const absl::Status& problem,
                                         bool replay_later) const {
  v1::StoreEvent notice;
  notice.set_store(v1::PLAY_STORE);
  // Only Google's API could tell a test purchase from a real one.
  notice.set_environment(v1::PRODUCTION);
  notice.set_app_id(app_id);
  *notice.mutable_event_time() = ToProto(absl::Now());
  notice.set_type(v1::StoreEvent::NOTICE);
  SetRawPayload(body, notice);
  notice.set_replay_later(replay_later && !notice.raw_payload().empty());
  notice.set_event_id(absl::StrCat(notice.replay_later() ? "replay:" : "unusable:", id));
  notice.set_store_type(notice.replay_later() ? std::string(ReasonOf(problem)) : "UNUSABLE");

  ASSIGN_OR_RETURN(const v1::Outcome outcome, link_.Deliver({notice}));
  if (outcome == v1::DUPLICATE) return outcome;
  LOG_EVERY_T(ERROR, 1) << "a push for " << app_id << " is kept as the notice " << notice.event_id()
                        << (notice.replay_later() ? ", to be replayed: " : ": ") << problem.message();
  if (!notice.replay_later()) metrics::CountUnusableEvent(kPlayLabel);
  return outcome;
}

}  // namespace entitled::edge::play
