#include "edge/play/api.h"

#include <vector>

#include "common/files.h"
#include "edge/base/errors.h"

namespace entitled::edge {

absl::StatusOr<std::unique_ptr<PlayApi>> PlayApi::Open(const std::string& credentials_path,
                                                       std::string api_url, std::string token_url,
                                                       StoreClient& http) {
  const std::string what = "--google-credentials " + credentials_path;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(credentials_path));
  ASSIGN_OR_RETURN(const Json file, Json::Parse(text, what));
  std::unique_ptr<PlayApi> api(new PlayApi(http));
  api->api_url_ = std::move(api_url);
  api->token_url_ = token_url.empty() ? file["token_uri"].string() : std::move(token_url);
  api->account_ = file["client_email"].string();
  if (api->account_.empty() || api->token_url_.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(what, " must be a service account's key, with client_email and token_uri"));
  }
  ASSIGN_OR_RETURN(api->signer_, JwtSigner::Open(JwtSigner::Algorithm::kRs256, file["private_key"].string(),
                                                 file["private_key_id"].string(), "private_key in " + what));
  return api;
}

absl::Status PlayApi::FetchState(PlayKind kind, PlayPurchase& purchase) {
  const bool subscription = kind == PlayKind::kSubscription;
  ASSIGN_OR_RETURN(purchase.state,
                   Find(subscription ? "google_subscription" : "google_product", purchase.package_name,
                        absl::StrCat("purchases/", subscription ? "subscriptionsv2" : "productsv2",
                                     "/tokens/", UrlEscape(purchase.token))));
  if (purchase.state.present()) purchase.kind = kind;
  return absl::OkStatus();
}

absl::Status PlayApi::FindState(PlayKind likely_kind, PlayPurchase& purchase) {
  RETURN_IF_ERROR(FetchState(likely_kind, purchase));
  if (purchase.state.present()) return absl::OkStatus();
  return FetchState(likely_kind == PlayKind::kProduct ? PlayKind::kSubscription : PlayKind::kProduct,
                    purchase);
}

absl::Status PlayApi::FetchOrder(const std::string& order_id, PlayPurchase& purchase) {
  if (order_id.empty() || purchase.orders.contains(order_id)) return absl::OkStatus();
  ASSIGN_OR_RETURN(purchase.orders[order_id],
                   Find("google_order", purchase.package_name, "orders/" + UrlEscape(order_id)));
  return absl::OkStatus();
}

absl::StatusOr<Json> PlayApi::ListVoided(const std::string& package_name, absl::Time since,
                                         const std::string& page_token) {
  // By default the list leaves out subscriptions and refunds by quantity.
  return Call(package_name,
              {.name = "google_voided",
               .url = absl::StrCat("purchases/voidedpurchases?type=1&includeQuantityBasedPartialRefund=true",
                                   "&maxResults=1000&startTime=", absl::ToUnixMillis(since),
                                   page_token.empty() ? "" : "&token=", UrlEscape(page_token))});
}

absl::Status PlayApi::Acknowledge(const std::string& package_name, PlayKind kind,
                                  const std::string& product_id, const std::string& token) {
  const std::string path =
      absl::StrCat("purchases/", kind == PlayKind::kSubscription ? "subscriptions/" : "products/",
                   UrlEscape(product_id), "/tokens/", UrlEscape(token), ":acknowledge");
  return Call(package_name, {.name = "google_acknowledge", .method = "POST", .url = path, .body = "{}"})
      .status();
}

absl::Status PlayApi::ReviewRefund(const std::string& package_name, const std::string& order_id,
                                   std::string body) {
  const std::string path = absl::StrCat("orders/", UrlEscape(order_id), ":reviewrefund");
  return Call(package_name, {.name = "google_review", .method = "POST", .url = path, .body = std::move(body)})
      .status();
}

absl::StatusOr<Json> PlayApi::Find(const char* name, const std::string& package_name, std::string path) {
  absl::StatusOr<Json> found = Call(package_name, {.name = name, .url = std::move(path)});
  return IsRefusal(found.status()) ? Json() : found;
}

absl::StatusOr<Json> PlayApi::Call(const std::string& package_name, StoreCall call) {
  const auto fetch_token = [this] { return FetchAccessToken(); };
  call.url =
      absl::StrCat(api_url_, "/androidpublisher/v3/applications/", UrlEscape(package_name), "/", call.url);
  call.quota_owner = package_name;
  ASSIGN_OR_RETURN(call.bearer, access_token_.Get(fetch_token));
  const absl::Time sent = absl::Now();
  absl::StatusOr<StoreReply> reply = http_.Send(call);
  if (absl::IsFailedPrecondition(reply.status())) {
    // Google can withdraw an access token before it expires.
    ASSIGN_OR_RETURN(call.bearer, access_token_.Refresh(fetch_token, sent));
    reply = http_.Send(call);
  }
  RETURN_IF_ERROR(reply.status());

  const Json body = Json::Parse(reply->body, "").value_or(Json());
  if (reply->ok() && (body.present() || !call.body.empty())) return body;
  // A proxy's error page or a mistake in the setup says nothing about the purchase, and must not end in a
  // 200.
  const std::vector<Json> causes = body["error"]["errors"].items();
  if (!body["error"].present() || (!causes.empty() && causes[0]["reason"].text() == "applicationNotFound")) {
    return StoreUnavailable(call.name, " answered ", reply->status,
                            " without knowing the app; check --google-api-url and --google-package");
  }
  return Malformed(call.name, " answered ", reply->status);
}

absl::StatusOr<Expiring<std::string>> PlayApi::FetchAccessToken() const {
  ASSIGN_OR_RETURN(const std::string assertion,
                   signer_.Sign({{"iss", account_},
                                 {"aud", token_url_},
                                 {"scope", "https://www.googleapis.com/auth/androidpublisher"}},
                                absl::Minutes(10)));
  const absl::Time asked = absl::Now();
  ASSIGN_OR_RETURN(const StoreReply reply,
                   http_.Send({.name = "google_token",
                               .method = "POST",
                               .url = token_url_,
                               .content_type = "application/x-www-form-urlencoded",
                               .body = absl::StrCat(
                                   "grant_type=", UrlEscape("urn:ietf:params:oauth:grant-type:jwt-bearer"),
                                   "&assertion=", assertion)}));
  const Json grant = Json::Parse(reply.body, "").value_or(Json());
  const std::string token = IfUsable(grant["access_token"].text(), limits::kPurchaseIdBytes);
  if (token.empty()) {
    return Error(absl::StatusCode::kFailedPrecondition, "STORE_CREDENTIALS", "google_token answered ",
                 reply.status, " with no access token: check --google-credentials and this machine's clock");
  }
  return Expiring<std::string>{token, asked + absl::Seconds(grant["expires_in"].integer().value_or(0)) * 0.9};
}

}  // namespace entitled::edge
