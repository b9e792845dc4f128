#include "edge/play/play_store.h"

#include <string>
#include <vector>

#include "absl/time/clock.h"
#include "edge/play/answers.h"
#include "edge/play/api.h"
#include "edge/play/push_auth.h"
#include "edge/play/pushes.h"
#include "edge/play/sync.h"
#include "edge/relay/recovery.h"

namespace entitled::edge {
namespace {

class PlayStore final : public Storefront {
 public:
  PlayStore(const PlayOptions& options, std::unique_ptr<play::Api> api, const ServiceLink& link,
            StoreClient& http)
      : options_(options),
        api_(std::move(api)),
        authenticator_(options.keys_url, options.push_audience, options.push_account, http),
        sync_(options_, *api_, link),
        pushes_(options_, sync_, link) {}

  v1::Store store() const override { return v1::PLAY_STORE; }
  const char* label() const override { return kPlayLabel; }
  std::vector<std::string> api_apps() const override { return options_.packages; }

  void Receive(const Webhook& webhook, OutcomeCallback done) override {
    const absl::Status authentic = authenticator_.Check(webhook.authorization);
    done(authentic.ok() ? pushes_.Take(webhook.body) : authentic);
  }

  bool fetches_for_webhooks() const override { return true; }

  absl::StatusOr<Events> ReadReceipt(const v1::SubmitReceiptRequest& request) override {
    const v1::PlayReceipt& receipt = request.play_receipt();
    RETURN_IF_ERROR(options_.CheckPackage(receipt.package_name()));
    const std::string token = IfUsable(receipt.purchase_token(), limits::kPurchaseIdBytes);
    if (token.empty()) return Malformed("play_receipt.purchase_token is missing or is not a token");
    return sync_.ReadReceipt(receipt.package_name(), token,
                             receipt.subscription() ? play::Kind::kSubscription : play::Kind::kProduct);
  }

  absl::StatusOr<PurchaseIds> Perform(const v1::Task& task) override {
    switch (task.kind()) {
      case v1::Task::REFRESH_PURCHASE: {
        const std::string& id = task.purchase_id().empty() ? task.lookup_id() : task.purchase_id();
        ASSIGN_OR_RETURN(const std::string token, sync_.Refresh(task.app_id(), id, play::LikelyKind(task)));
        return PurchaseIds{token};
      }
      case v1::Task::REPLAY_NOTIFICATION:
        RETURN_IF_ERROR(pushes_.Replay(task.raw_payload()));
        return PurchaseIds();
      case v1::Task::ACKNOWLEDGE_PURCHASE:
        RETURN_IF_ERROR(play::Acknowledge(*api_, options_, task));
        return PurchaseIds();
      case v1::Task::ANSWER_REFUND_REQUEST:
        RETURN_IF_ERROR(play::ReviewRefund(*api_, options_, task));
        return PurchaseIds();
      default:
        return absl::UnimplementedError("this kind of task needs a newer edge");
    }
  }

  absl::Status Recover(const std::string& app_id, Recovery& recovery) override {
    const absl::Time since = recovery.Since(absl::Hours(24) * 30);
    const auto deliver = [&](const Json& row) -> absl::StatusOr<v1::Outcome> {
      ASSIGN_OR_RETURN(const play::Notification notification, play::ParseVoidedRow(app_id, row));
      ASSIGN_OR_RETURN(const v1::Outcome outcome,
                       sync_.Deliver(notification, play::Sync::IfLacking::kSettle));
      // A new row costs a call from each quota of 50 a second. Most of that is left to live traffic.
      if (outcome != v1::DUPLICATE) recovery.SleepUntil(absl::Now() + absl::Milliseconds(100)).IgnoreError();
      return outcome;
    };
    return recovery.Read({
        // Half of the quota, which is 30 pages in 30 seconds.
        .spacing = absl::Seconds(2),
        .fetch_page = [&](const std::string& token) { return api_->ListVoided(app_id, since, token); },
        .next_token = [](const Json& page) { return page["tokenPagination"]["nextPageToken"].string(); },
        .records_field = "voidedPurchases",
        .deliver = deliver,
    });
  }

 private:
  const PlayOptions options_;
  const std::unique_ptr<play::Api> api_;
  PushAuthenticator authenticator_;
  play::Sync sync_;
  play::Pushes pushes_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Storefront>> OpenPlayStore(const PlayOptions& options, ServiceLink link,
                                                          StoreClient& http) {
  ASSIGN_OR_RETURN(auto api, play::Api::Open(options.credentials, options.api_url, options.token_url, http));
  return std::make_unique<PlayStore>(options, std::move(api), link, http);
}

}  // namespace entitled::edge
