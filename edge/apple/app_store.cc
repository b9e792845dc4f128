#include "edge/apple/app_store.h"

#include <glog/logging.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "common/files.h"
#include "edge/apple/verifier.h"
#include "edge/base/errors.h"
#include "edge/base/tokens.h"
#include "edge/relay/recovery.h"

namespace entitled::edge {
namespace {

std::string ConsumptionBody(const v1::RefundRequest& request, bool sample_content_provided) {
  nlohmann::json body = {{"customerConsented", true},
                         {"sampleContentProvided", sample_content_provided},
                         {"deliveryStatus", request.delivered() ? "DELIVERED" : "UNDELIVERED_OTHER"}};
  // Apple refuses a percentage for an auto-renewable subscription, and an unknown product may be one.
  if (request.product_kind() != v1::Product::SUBSCRIPTION &&
      request.product_kind() != v1::Product::KIND_UNSPECIFIED) {
    body["consumptionPercentage"] = request.delivered() ? request.consumed_milli_percent() : 0;
  }
  return body.dump();
}

class AppStore final : public Storefront {
 public:
  AppStore(AppleOptions options, TrustedRoots roots, AppleVerifier::Apps apps,
           std::optional<JwtSigner> signer, ServiceLink link, StoreClient& http)
      : options_(std::move(options)),
        verifier_(std::move(roots), std::move(apps), std::bind_front(&AppStore::AskOcsp, this)),
        signer_(std::move(signer)),
        link_(std::move(link)),
        http_(http) {}

  v1::Store store() const override { return v1::APP_STORE; }
  const char* label() const override { return kAppleLabel; }

  std::vector<std::string> api_apps() const override {
    return signer_ ? options_.bundle_ids : std::vector<std::string>();
  }

  void Receive(const Webhook& webhook, OutcomeCallback done) override {
    const absl::StatusOr<Json> body = Json::Parse(webhook.body, "the body");
    absl::StatusOr<v1::StoreEvent> event = body.ok() ? Read(*body, ValidAt::kNow) : body.status();
    event.ok() ? link_.Send(*std::move(event), std::move(done)) : done(event.status());
  }

  bool fetches_for_webhooks() const override { return false; }

  absl::StatusOr<Events> ReadReceipt(const v1::SubmitReceiptRequest& request) override {
    const absl::string_view jws = absl::StripAsciiWhitespace(request.apple_signed_transaction());
    ASSIGN_OR_RETURN(const Json transaction, verifier_.VerifyTransaction(jws, ValidAt::kNow));
    ASSIGN_OR_RETURN(Events events, MapAppleReceipt(transaction));
    if (options_.keep_signed_payload) SetRawPayload(jws, events.back());
    return events;
  }

  absl::StatusOr<PurchaseIds> Perform(const v1::Task& task) override {
    const v1::RefundRequest& request = task.refund_request();
    if (!request.consented()) return absl::FailedPreconditionError("the player has not consented");
    if (request.response_token().empty()) return Malformed("the request's event has no response_token");
    RETURN_IF_ERROR(
        CallApi(task.app_id(), task.environment(),
                {.name = "apple_consumption",
                 .method = "PUT",
                 .url = "/inApps/v2/transactions/consumption/" + UrlEscape(request.response_token()),
                 .body = ConsumptionBody(request, options_.sample_content_provided)})
            .status());
    return PurchaseIds();
  }

  absl::Status Recover(const std::string& app_id, Recovery& recovery) override {
    // Production answers 401 until the app is released, which must not keep the sandbox from being read.
    absl::Status status;
    for (const v1::Environment environment : {v1::PRODUCTION, v1::SANDBOX}) {
      if (options_.history_environment.value_or(environment) != environment) continue;
      status.Update(ReadHistory(app_id, environment, recovery));
    }
    return status;
  }

 private:
  // A webhook's body and a record of the history have the same field.
  absl::StatusOr<v1::StoreEvent> Read(const Json& envelope, ValidAt valid_at) {
    const absl::string_view jws = envelope["signedPayload"].text();
    if (jws.empty()) return Malformed("signedPayload is missing; choose version 2 notifications");
    ASSIGN_OR_RETURN(const AppleNotification notification, verifier_.VerifyNotification(jws, valid_at));
    ASSIGN_OR_RETURN(v1::StoreEvent event, MapAppleNotification(notification));
    if (options_.keep_signed_payload) SetRawPayload(jws, event);
    return event;
  }

  absl::StatusOr<v1::Outcome> DeliverRecord(const Json& record) {
    ASSIGN_OR_RETURN(const v1::StoreEvent event, Read(record, ValidAt::kSignedDate));
    return link_.Deliver({event});
  }

  absl::Status ReadHistory(const std::string& app_id, v1::Environment environment, Recovery& recovery) {
    const bool sandbox = environment == v1::SANDBOX;
    nlohmann::json query = {
        {"startDate", absl::ToUnixMillis(recovery.Since(absl::Hours(24) * (sandbox ? 30 : 180)))},
        {"endDate", absl::ToUnixMillis(absl::Now())}};
    if (recovery.scope().undelivered_only) query["onlyFailures"] = true;
    const auto fetch_page = [&](const std::string& token) -> absl::StatusOr<Json> {
      const std::string path = absl::StrCat("/inApps/v1/notifications/history",
                                            token.empty() ? "" : "?paginationToken=", UrlEscape(token));
      ASSIGN_OR_RETURN(
          const std::string body,
          CallApi(app_id, environment,
                  {.name = "apple_history", .method = "POST", .url = path, .body = query.dump()}));
      return Json::Parse(body, "Apple's history");
    };
    return recovery.Read({
        // A fifth of the quota, which is 50 a second in production and 5 in the sandbox.
        .spacing = absl::Milliseconds(sandbox ? 1000 : 100),
        .fetch_page = fetch_page,
        .next_token =
            [](const Json& page) {
              return page["hasMore"].is_true() ? page["paginationToken"].string() : "";
            },
        .records_field = "notificationHistory",
        .deliver = std::bind_front(&AppStore::DeliverRecord, this),
    });
  }

  // `call.url` is a path. Returns the body of a success.
  absl::StatusOr<std::string> CallApi(const std::string& app_id, v1::Environment environment,
                                      StoreCall call) {
    ASSIGN_OR_RETURN(
        call.bearer,
        signer_->Sign({{"iss", options_.issuer_id}, {"aud", "appstoreconnect-v1"}, {"bid", app_id}},
                      absl::Minutes(5)));
    call.url.insert(0, environment == v1::SANDBOX ? options_.sandbox_api_url : options_.api_url);
    call.quota_owner = absl::StrCat(app_id, " ", v1::Environment_Name(environment));
    ASSIGN_OR_RETURN(StoreReply reply, http_.Send(call));
    if (reply.ok()) return std::move(reply.body);
    const int64_t code = Json::Parse(reply.body, "").value_or(Json())["errorCode"].integer().value_or(0);
    const std::string text = absl::StrCat(call.name, " answered ", reply.status, " with error code ", code);
    const bool retryable = code == 4040002 || code == 4040004 || code == 4040006;
    return retryable ? StoreUnavailable(text) : Malformed(text);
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
  AppleVerifier verifier_;
  const std::optional<JwtSigner> signer_;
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
  std::optional<JwtSigner> signer;
  if (options.key.empty()) {
    LOG(WARNING)
        << "without --apple-key, refund requests are not answered and lost notifications are not recovered";
  } else {
    ASSIGN_OR_RETURN(std::string pem, ReadFile(options.key));
    ASSIGN_OR_RETURN(signer, JwtSigner::Open(JwtSigner::Algorithm::kEs256, std::move(pem), options.key_id,
                                             "--apple-key " + options.key));
  }
  return std::make_unique<AppStore>(options, *std::move(roots), std::move(apps), std::move(signer),
                                    std::move(link), http);
}

}  // namespace entitled::edge
