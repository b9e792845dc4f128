#include "edge/play/api.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "common/files.h"
#include "edge/base/errors.h"

namespace entitled::edge::play {
namespace {

constexpr absl::string_view kGone = "GONE";

}  // namespace

bool IsSetupError(const absl::Status& status) {
  return absl::IsFailedPrecondition(status) || ReasonOf(status) == "STORE_FORBIDDEN";
}

absl::StatusOr<std::unique_ptr<Api>> Api::Open(const std::string& credentials_path, std::string api_url,
                                               std::string token_url, StoreClient& http) {
  const std::string what = "--google-credentials " + credentials_path;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(credentials_path));
  ASSIGN_OR_RETURN(const Json file, Json::Parse(text, what));
  std::unique_ptr<Api> api(new Api(http));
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

absl::Status Api::FetchState(Kind kind, Purchase& purchase) {
  const bool subscription = kind == Kind::kSubscription;
  absl::StatusOr<Json> state =
      Call(purchase.package_name,
           {.name = subscription ? "google_subscription" : "google_product",
            .url = absl::StrCat("purchases/", subscription ? "subscriptionsv2" : "productsv2", "/tokens/",
                                UrlEscape(purchase.token))});
  if (ReasonOf(state.status()) == kGone) purchase.gone = true;
  if (IsRefusal(state.status())) return absl::OkStatus();
  ASSIGN_OR_RETURN(purchase.state, std::move(state));
  purchase.kind = kind;
  return absl::OkStatus();
}

absl::Status Api::FindState(Kind likely_kind, Purchase& purchase) {
  RETURN_IF_ERROR(FetchState(likely_kind, purchase));
  if (purchase.state.present()) return absl::OkStatus();
  return FetchState(likely_kind == Kind::kProduct ? Kind::kSubscription : Kind::kProduct, purchase);
}

absl::Status Api::FetchOrders(const std::vector<std::string>& order_ids, Purchase& purchase) {
  // Google takes a thousand, but they have to fit in a URL.
  constexpr size_t kBatchSize = 100;
  std::vector<std::string> wanted;
  for (const std::string& id : order_ids) {
    if (!id.empty() && purchase.orders.try_emplace(id).second) wanted.push_back(id);
  }
  for (size_t first = 0; first < wanted.size(); first += kBatchSize) {
    RETURN_IF_ERROR(FetchOrderBatch(
        std::span(wanted).subspan(first, std::min(kBatchSize, wanted.size() - first)), purchase));
  }
  return absl::OkStatus();
}

absl::Status Api::FetchOrderBatch(std::span<const std::string> order_ids, Purchase& purchase) {
  if (order_ids.size() == 1) {
    ASSIGN_OR_RETURN(purchase.orders[order_ids[0]],
                     Find("google_order", purchase.package_name, "orders/" + UrlEscape(order_ids[0])));
    return absl::OkStatus();
  }
  const auto as_parameter = [](std::string* query, const std::string& id) {
    absl::StrAppend(query, "orderIds=", UrlEscape(id));
  };
  ASSIGN_OR_RETURN(const Json batch, Find("google_order", purchase.package_name,
                                          "orders:batchGet?" + absl::StrJoin(order_ids, "&", as_parameter)));
  for (const Json& order : batch["orders"].items()) purchase.orders[order["orderId"].string()] = order;
  if (batch.present()) return absl::OkStatus();
  // One unknown id fails a whole batch, so each half is tried by itself.
  RETURN_IF_ERROR(FetchOrderBatch(order_ids.first(order_ids.size() / 2), purchase));
  return FetchOrderBatch(order_ids.subspan(order_ids.size() / 2), purchase);
}

absl::StatusOr<Json> Api::FindProduct(const std::string& package_name, const std::string& product_id) {
  absl::StatusOr<Json> product =
      Find("google_catalog", package_name, "oneTimeProducts/" + UrlEscape(product_id));
  return IsSetupError(product.status()) ? Json() : product;
}

absl::StatusOr<Json> Api::ListVoided(const std::string& package_name, absl::Time since,
                                     const std::string& page_token) {
  // By default the list leaves out subscriptions and refunds by quantity.
  return Call(package_name,
              {.name = "google_voided",
               .url = absl::StrCat("purchases/voidedpurchases?type=1&includeQuantityBasedPartialRefund=true",
                                   "&maxResults=1000&startTime=", absl::ToUnixMillis(since),
                                   page_token.empty() ? "" : "&token=", UrlEscape(page_token))});
}

absl::Status Api::Acknowledge(const std::string& package_name, Kind kind, const std::string& product_id,
                              const std::string& token) {
  const std::string path =
      absl::StrCat("purchases/", kind == Kind::kSubscription ? "subscriptions/" : "products/",
                   UrlEscape(product_id), "/tokens/", UrlEscape(token), ":acknowledge");
  return Call(package_name, {.name = "google_acknowledge", .method = "POST", .url = path, .body = "{}"})
      .status();
}

absl::Status Api::Consume(const std::string& package_name, const std::string& product_id,
                          const std::string& token) {
  const std::string path =
      absl::StrCat("purchases/products/", UrlEscape(product_id), "/tokens/", UrlEscape(token), ":consume");
  return Call(package_name, {.name = "google_consume", .method = "POST", .url = path}).status();
}

absl::Status Api::ReviewRefund(const std::string& package_name, const std::string& order_id,
                               std::string body) {
  const std::string path = absl::StrCat("orders/", UrlEscape(order_id), ":reviewrefund");
  return Call(package_name, {.name = "google_review", .method = "POST", .url = path, .body = std::move(body)})
      .status();
}

absl::StatusOr<Json> Api::Find(const char* name, const std::string& package_name, std::string path) {
  absl::StatusOr<Json> found = Call(package_name, {.name = name, .url = std::move(path)});
  return IsRefusal(found.status()) ? Json() : found;
}

absl::StatusOr<Json> Api::Call(const std::string& package_name, StoreCall call) {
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
  if (reply->ok() && (body.present() || absl::string_view(call.method) != "GET")) return body;
  // A proxy's error page or a mistake in the setup says nothing about the purchase.
  if (!body["error"].present()) {
    return StoreUnavailable(call.name, " answered ", reply->status,
                            ", and not as Google does; check --google-api-url");
  }
  const std::vector<Json> causes = body["error"]["errors"].items();
  if (!causes.empty() && causes[0]["reason"].text() == "applicationNotFound") {
    return Error(absl::StatusCode::kFailedPrecondition, "UNKNOWN_APP", call.name,
                 " does not know the app; check --google-package");
  }
  if (reply->status == 410)
    return Error(absl::StatusCode::kInvalidArgument, kGone, call.name, " answered 410");
  return Malformed(call.name, " answered ", reply->status);
}

absl::StatusOr<Expiring<std::string>> Api::FetchAccessToken() const {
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

}  // namespace entitled::edge::play
