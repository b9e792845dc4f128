#include "tests/edge/stores/mock_play.h"

#include <openssl/core_names.h>

#include "absl/strings/escaping.h"
#include "tests/support/builders.h"

namespace entitled::test {
namespace {

constexpr int kServiceAccountKey = 1;
constexpr const char* kApiAccount = "api@example.iam.gserviceaccount.com";
constexpr const char* kPushAccount = "push@example.iam.gserviceaccount.com";
constexpr const char* kPushAudience = "https://edge.example/google";

std::string RsaNumber(const TestKey& key, const char* name) {
  BIGNUM* number = nullptr;
  EVP_PKEY_get_bn_param(key.get(), name, &number);
  std::string bytes(BN_num_bytes(number), '\0');
  BN_bn2bin(number, reinterpret_cast<unsigned char*>(bytes.data()));
  BN_free(number);
  return absl::WebSafeBase64Escape(bytes);
}

}  // namespace

MockPlay::MockPlay() : package_name_(UniqueId("com.example.android")) {
  using std::bind_front;
  const std::string app = "/androidpublisher/v3/applications/" + package_name_;
  server_.Get("/certs", Route("keys", bind_front(&MockPlay::ServeKeys, this)));
  server_.Post("/token", Route("token", bind_front(&MockPlay::GrantToken, this)));
  server_.Get(app + "/purchases/productsv2/tokens/(.+)",
              ApiRoute("product", bind_front(&MockPlay::ServeState, this, false)));
  server_.Get(app + "/purchases/subscriptionsv2/tokens/(.+)",
              ApiRoute("subscription", bind_front(&MockPlay::ServeState, this, true)));
  server_.Get(app + "/orders/(.+)", ApiRoute("order", bind_front(&MockPlay::ServeOrder, this)));
  server_.Get(app + "/orders:batchGet", ApiRoute("orders", bind_front(&MockPlay::ServeOrders, this)));
  server_.Get(app + "/oneTimeProducts/(.+)", ApiRoute("catalog", bind_front(&MockPlay::ServeProduct, this)));
  server_.Post(app + "/purchases/products/[^/]+/tokens/(.+):consume",
               ApiRoute("consume", bind_front(&MockPlay::TakeConsumption, this)));
  server_.Get(app + "/purchases/voidedpurchases",
              ApiRoute("voided", bind_front(&MockPlay::ServeVoided, this)));
  server_.Post(app + "/purchases/(products|subscriptions)/[^/]+/tokens/(.+):acknowledge",
               ApiRoute("acknowledge", bind_front(&MockPlay::TakeAcknowledgement, this)));
  server_.Post(app + "/orders/(.+):reviewrefund",
               ApiRoute("review", bind_front(&MockPlay::TakeReview, this)));
  Start();
}

std::vector<std::string> MockPlay::Flags() const {
  const json credentials = {{"type", "service_account"},
                            {"client_email", kApiAccount},
                            {"private_key_id", "key-1"},
                            {"private_key", PrivateKeyPem(RsaKey(kServiceAccountKey))},
                            {"token_uri", url() + "/token"}};
  return {"--google-package",       package_name_,
          "--google-credentials",   folder_.Write("key.json", credentials.dump(2)),
          "--google-push-audience", kPushAudience,
          "--google-push-account",  kPushAccount,
          "--google-api-url",       url(),
          "--google-keys-url",      url() + "/certs"};
}

std::string MockPlay::PushToken(const json& claims_patch, int key, const json& header_patch) {
  const int64_t now = absl::ToUnixSeconds(absl::Now());
  return SignJws(Patched({{"alg", "RS256"}, {"typ", "JWT"}, {"kid", std::to_string(key)}}, header_patch),
                 Patched({{"iss", "https://accounts.google.com"},
                          {"aud", kPushAudience},
                          {"email", kPushAccount},
                          {"email_verified", true},
                          {"iat", now - 3000},
                          {"exp", now + 600}},
                         claims_patch),
                 RsaKey(key));
}

void MockPlay::PublishKey(int key) {
  const std::lock_guard lock(mutex_);
  published_key_ = key;
}

void MockPlay::Put(const PlaySale& sale) {
  const std::lock_guard lock(mutex_);
  sales_[sale.token] = sale;
}

void MockPlay::Forget(const PlaySale& sale) {
  const std::lock_guard lock(mutex_);
  forgotten_.insert(sale.token);
}

void MockPlay::AddVoidedRow(const PlaySale& sale, const json& patch) {
  const std::lock_guard lock(mutex_);
  voided_.push_back(
      Patched({{"purchaseToken", sale.token},
               {"orderId", sale.order_id},
               {"voidedReason", 1},
               {"voidedTimeMillis", std::to_string(absl::ToUnixMillis(absl::Now()) + voided_.size())}},
              patch));
}

void MockPlay::RevokeAccessTokens() {
  const std::lock_guard lock(mutex_);
  access_tokens_.clear();
}

bool MockPlay::Acknowledged(const PlaySale& sale) const {
  const std::lock_guard lock(mutex_);
  return acknowledged_.contains(sale.token);
}

bool MockPlay::Consumed(const PlaySale& sale) const {
  const std::lock_guard lock(mutex_);
  return consumed_.contains(sale.token);
}

std::map<std::string, json> MockPlay::Reviews() const {
  const std::lock_guard lock(mutex_);
  return reviews_;
}

httplib::Server::Handler MockPlay::ApiRoute(const std::string& name,
                                            const httplib::Server::Handler& handler) {
  return Route(name, [this, handler](const Request& request, Response& response) {
    access_tokens_.contains(BearerOf(request)) ? handler(request, response)
                                               : Refuse(response, 401, "authError");
  });
}

void MockPlay::Refuse(Response& response, int status, const std::string& reason) {
  Reply(response, status, {{"error", {{"code", status}, {"errors", json::array({{{"reason", reason}}})}}}});
}

const PlaySale* MockPlay::Find(const std::string& token, bool subscription, Response& response) const {
  if (forgotten_.contains(token)) {
    Refuse(response, 410, "purchaseTokenNoLongerValid");
  } else if (!sales_.contains(token) || sales_.at(token).subscription() != subscription) {
    Refuse(response, 400, "invalid");
  } else {
    return &sales_.at(token);
  }
  return nullptr;
}

void MockPlay::ServeKeys(const Request& /*request*/, Response& response) const {
  const TestKey key = RsaKey(published_key_);
  const json jwk = {{"kty", "RSA"},
                    {"alg", "RS256"},
                    {"kid", std::to_string(published_key_)},
                    {"n", RsaNumber(key, OSSL_PKEY_PARAM_RSA_N)},
                    {"e", RsaNumber(key, OSSL_PKEY_PARAM_RSA_E)}};
  response.set_header("Cache-Control", "public, max-age=20000, must-revalidate");
  Reply(response, 200, {{"keys", json::array({jwk})}});
}

void MockPlay::GrantToken(const Request& request, Response& response) {
  auto token = VerifyJwt(request.get_param_value("assertion"), RsaKey(kServiceAccountKey), "RS256");
  if (request.get_param_value("grant_type") != "urn:ietf:params:oauth:grant-type:jwt-bearer" || !token ||
      token->claims["iss"] != kApiAccount || token->claims["aud"] != url() + "/token" ||
      token->claims["scope"] != "https://www.googleapis.com/auth/androidpublisher") {
    return Reply(response, 400, {{"error", "invalid_grant"}});
  }
  Reply(response, 200,
        {{"access_token", *access_tokens_.insert(UniqueId("ya29.")).first}, {"expires_in", 3599}});
}

void MockPlay::ServeState(bool subscription, const Request& request, Response& response) const {
  const PlaySale* sale = Find(request.matches[1], subscription, response);
  if (sale == nullptr) return;
  json state = sale->state;
  if (acknowledged_.contains(sale->token)) {
    state["acknowledgementState"] = "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED";
    state.erase("outOfAppPurchaseContext");
  }
  if (consumed_.contains(sale->token)) {
    state["productLineItem"][0]["productOfferDetails"]["consumptionState"] = "CONSUMPTION_STATE_CONSUMED";
  }
  Reply(response, 200, state);
}

const json* MockPlay::FindOrder(const std::string& id) const {
  for (const auto& [token, sale] : sales_) {
    if (sale.orders.contains(id)) return &sale.orders.at(id);
  }
  return nullptr;
}

void MockPlay::ServeOrder(const Request& request, Response& response) const {
  const json* order = FindOrder(request.matches[1]);
  order != nullptr ? Reply(response, 200, *order) : Refuse(response, 404, "notFound");
}

void MockPlay::ServeOrders(const Request& request, Response& response) const {
  json orders = json::array();
  for (size_t i = 0; i < request.get_param_value_count("orderIds"); ++i) {
    const json* order = FindOrder(request.get_param_value("orderIds", i));
    if (order == nullptr) return Refuse(response, 404, "notFound");
    orders.push_back(*order);
  }
  if (orders.empty() || orders.size() > 1000) return Refuse(response, 400, "invalid");
  Reply(response, 200, {{"orders", orders}});
}

void MockPlay::ServeProduct(const Request& request, Response& response) const {
  for (const auto& [token, sale] : sales_) {
    if (sale.products.contains(request.matches[1]))
      return Reply(response, 200, sale.products.at(request.matches[1]));
  }
  Refuse(response, 404, "notFound");
}

void MockPlay::ServeVoided(const Request& request, Response& response) const {
  // Google may give fewer rows than were asked for.
  constexpr size_t kPageSize = 3;
  if (std::stoll(request.get_param_value("startTime")) < absl::ToUnixMillis(absl::Now() - Days(30))) {
    return Refuse(response, 400, "invalid");
  }
  json page = json::object();
  size_t next = request.has_param("token") ? std::stoul(request.get_param_value("token")) : 0;
  for (; next < voided_.size() && page["voidedPurchases"].size() < kPageSize; ++next) {
    const json& row = voided_[next];
    if (sales_.at(row["purchaseToken"]).subscription() && request.get_param_value("type") != "1") continue;
    if (row.contains("voidedQuantity") &&
        request.get_param_value("includeQuantityBasedPartialRefund") != "true")
      continue;
    page["voidedPurchases"].push_back(row);
  }
  if (next < voided_.size()) page["tokenPagination"]["nextPageToken"] = std::to_string(next);
  Reply(response, 200, page);
}

void MockPlay::TakeAcknowledgement(const Request& request, Response& response) {
  const PlaySale* sale = Find(request.matches[2], request.matches[1] == "subscriptions", response);
  if (sale == nullptr) return;
  acknowledged_.insert(sale->token);
  response.status = 204;
}

void MockPlay::TakeConsumption(const Request& request, Response& response) {
  const PlaySale* sale = Find(request.matches[1], /*subscription=*/false, response);
  if (sale == nullptr) return;
  if (!consumed_.insert(sale->token).second) return Refuse(response, 400, "productNotOwnedByUser");
  acknowledged_.insert(sale->token);
  response.status = 204;
}

void MockPlay::TakeReview(const Request& request, Response& response) {
  const json body = json::parse(request.body);
  if (body.value("pendingRefundToken", "") != "review-" + request.matches[1].str() ||
      !body.contains("refundPreference") || !body.contains("sampleContentProvided")) {
    return Refuse(response, 400, "invalid");
  }
  reviews_.emplace(request.matches[1], body);
  Reply(response, 200, json::object());
}

}  // namespace entitled::test
