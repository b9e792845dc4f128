#include "edge/apple/app_store.h"

#include <glog/logging.h>

#include <functional>

#include "absl/time/clock.h"
#include "common/files.h"
#include "edge/apple/api.h"
#include "edge/apple/delivery.h"
#include "edge/apple/reader.h"
#include "edge/apple/refresher.h"
#include "edge/base/errors.h"
#include "edge/relay/recovery.h"

namespace entitled::edge {
namespace {

class AppStore final : public Storefront {
 public:
  AppStore(AppleOptions options, TrustedRoots roots, AppleVerifier::Apps apps, std::unique_ptr<AppleApi> api,
           ServiceLink link, StoreClient& http)
      : options_(std::move(options)),
        reader_(options_, std::move(roots), std::move(apps), std::bind_front(&AppStore::AskOcsp, this)),
        api_(std::move(api)),
        link_(std::move(link)),
        http_(http) {}

  v1::Store store() const override { return v1::APP_STORE; }
  const char* label() const override { return kAppleLabel; }

  std::vector<std::string> api_apps() const override {
    return api_ != nullptr ? options_.bundle_ids : std::vector<std::string>();
  }

  void Receive(const Webhook& webhook, OutcomeCallback done) override {
    const absl::StatusOr<Json> body = Json::Parse(webhook.body, "the body");
    absl::StatusOr<Events> events =
        body.ok() ? reader_.ReadNotification(*body, ValidAt::kNow) : body.status();
    if (!events.ok()) return done(events.status());
    // Nearly every notification is one event, and this thread need not wait for its commit.
    if (events->size() == 1) return link_.Send(std::move(events->front()), std::move(done));
    done(DeliverAppleNotification(link_, *std::move(events), Arrival::kSent));
  }

  bool fetches_for_webhooks() const override { return false; }

  absl::StatusOr<Events> ReadReceipt(const v1::SubmitReceiptRequest& request) override {
    const absl::string_view jws = absl::StripAsciiWhitespace(request.apple_signed_transaction());
    absl::StatusOr<Events> events = reader_.ReadReceipt(jws);
    if (!IsReceiptExpired(events.status()) || api_ == nullptr) return events;

    // Have Apple sign the same transaction again.
    ASSIGN_OR_RETURN(const Json old, reader_.Decode(jws));
    const absl::StatusOr<Json> answer = api_->GetTransaction(
        {old["bundleId"].string(), AppleEnvironment(old)}, old["transactionId"].string());
    if (!answer.ok()) return IsRefusal(answer.status()) ? events.status() : answer.status();
    return reader_.ReadReceipt((*answer)["signedTransactionInfo"].text());
  }

  absl::StatusOr<PurchaseIds> Perform(const v1::Task& task) override {
    const AppleApp app = {task.app_id(), task.environment()};
    if (task.kind() == v1::Task::REFRESH_PURCHASE)
      return AppleRefresher(app, *api_, reader_, link_).Refresh(task);
    if (task.kind() != v1::Task::ANSWER_REFUND_REQUEST) return Malformed("the App Store has no such task");

    const v1::RefundRequest& request = task.refund_request();
    if (!request.consented()) return absl::FailedPreconditionError("the player has not consented");
    if (request.response_token().empty()) return Malformed("the request's event has no response_token");
    RETURN_IF_ERROR(api_->SendConsumption(app, request));
    return PurchaseIds();
  }

  absl::Status Recover(const std::string& app_id, Recovery& recovery) override {
    // Production answers 401 until the app is released, which must not keep the sandbox from being read.
    absl::Status status;
    for (const v1::Environment environment : {v1::PRODUCTION, v1::SANDBOX}) {
      if (options_.history_environment.value_or(environment) != environment) continue;
      status.Update(ReadHistory({app_id, environment}, recovery));
    }
    return status;
  }

 private:
  absl::StatusOr<v1::Outcome> DeliverRecord(const Json& record) {
    ASSIGN_OR_RETURN(Events events, reader_.ReadNotification(record, ValidAt::kSignedDate));
    return DeliverAppleNotification(link_, std::move(events), Arrival::kFound);
  }

  absl::Status ReadHistory(const AppleApp& app, Recovery& recovery) {
    const AppleApi::NotificationQuery query = {
        .since = recovery.Since(AppleApi::NotificationRetention(app.environment)),
        .until = absl::Now(),
        .undelivered_only = recovery.scope().undelivered_only};
    return recovery.Read({
        // A fifth of the quota, which is 50 a second in production and 5 in the sandbox.
        .spacing = absl::Milliseconds(app.environment == v1::SANDBOX ? 1000 : 100),
        .fetch_page =
            [&](const std::string& token) { return api_->GetNotificationHistory(app, query, token); },
        .next_token =
            [](const Json& page) {
              return page["hasMore"].is_true() ? page["paginationToken"].string() : "";
            },
        .records_field = "notificationHistory",
        .deliver = std::bind_front(&AppStore::DeliverRecord, this),
    });
  }

  absl::StatusOr<std::string> AskOcsp(const std::string& url, std::string request) {
    ASSIGN_OR_RETURN(StoreReply reply, http_.Send({.name = "apple_ocsp",
                                                   .method = "POST",
                                                   .url = options_.ocsp_url.empty() ? url : options_.ocsp_url,
                                                   .content_type = "application/ocsp-request",
                                                   .body = std::move(request),
                                                   .timeout = absl::Seconds(4)}));
    return std::move(reply.body);
  }

  const AppleOptions options_;
  AppleReader reader_;
  const std::unique_ptr<AppleApi> api_;  // Null without a key.
  const ServiceLink link_;
  StoreClient& http_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Storefront>> OpenAppStore(const AppleOptions& options, ServiceLink link,
                                                         StoreClient& http) {
  if (options.bundle_ids.size() != options.app_ids.size()) {
    return absl::InvalidArgumentError(
        "give one --apple-app-id for each --apple-bundle-id, in the same order");
  }
  AppleVerifier::Apps apps;
  for (size_t i = 0; i < options.bundle_ids.size(); ++i) {
    if (!apps.emplace(options.bundle_ids[i], options.app_ids[i]).second) {
      return absl::InvalidArgumentError(
          absl::StrCat("--apple-bundle-id ", options.bundle_ids[i], " is given twice"));
    }
  }
  ASSIGN_OR_RETURN(const std::string root_file, ReadFile(options.root_ca));
  absl::StatusOr<TrustedRoots> roots = ParseRoots(root_file);
  if (!roots.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--apple-root-ca ", options.root_ca, ": ", roots.status().message()));
  }
  std::unique_ptr<AppleApi> api;
  if (options.key.empty()) {
    LOG(WARNING)
        << "without --apple-key, refund requests are not answered and lost notifications are not recovered";
  } else {
    ASSIGN_OR_RETURN(std::string pem, ReadFile(options.key));
    ASSIGN_OR_RETURN(JwtSigner signer, JwtSigner::Open(JwtSigner::Algorithm::kEs256, std::move(pem),
                                                       options.key_id, "--apple-key " + options.key));
    api = std::make_unique<AppleApi>(options, std::move(signer), http);
  }
  return std::make_unique<AppStore>(options, *std::move(roots), std::move(apps), std::move(api),
                                    std::move(link), http);
}

}  // namespace entitled::edge
