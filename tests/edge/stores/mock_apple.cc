#include "tests/edge/stores/mock_apple.h"

#include "tests/support/builders.h"

namespace entitled::test {

std::string AnswerOcsp(const AppleSigner& signer, const std::string& request, const OcspAnswer& answer) {
  using edge::Owned;
  const unsigned char* next = edge::Bytes(request);
  const Owned<OCSP_REQUEST, OCSP_REQUEST_free> question(
      d2i_OCSP_REQUEST(nullptr, &next, std::ssize(request)));
  OCSP_CERTID* id = OCSP_onereq_get0_id(OCSP_request_onereq_get0(question.get(), 0));
  ASN1_INTEGER* serial = nullptr;
  OCSP_id_get0_info(nullptr, nullptr, nullptr, &serial, id);
  const bool leaf = ASN1_INTEGER_cmp(serial, X509_get0_serialNumber(signer.leaf.certificate.get())) == 0;
  const Identity responder = answer.responder != nullptr
                                 ? *answer.responder
                                 : Identity::Issue({{{"extendedKeyUsage", "OCSPSigning"}}},
                                                   leaf ? &signer.intermediate : &signer.root);

  const Owned<ASN1_TIME, ASN1_TIME_free> from(
      ASN1_TIME_set(nullptr, absl::ToTimeT(answer.next_update - absl::Hours(24))));
  const Owned<ASN1_TIME, ASN1_TIME_free> until(ASN1_TIME_set(nullptr, absl::ToTimeT(answer.next_update)));
  const Owned<OCSP_BASICRESP, OCSP_BASICRESP_free> basic(OCSP_BASICRESP_new());
  OCSP_basic_add1_status(basic.get(), id, leaf ? answer.leaf_status : answer.intermediate_status,
                         OCSP_REVOKED_STATUS_KEYCOMPROMISE, from.get(), from.get(), until.get());
  OCSP_basic_sign(basic.get(), responder.certificate.get(), responder.key.get(), EVP_sha256(), nullptr, 0);
  const Owned<OCSP_RESPONSE, OCSP_RESPONSE_free> response(
      OCSP_response_create(OCSP_RESPONSE_STATUS_SUCCESSFUL, basic.get()));
  return edge::ToDer(i2d_OCSP_RESPONSE, response.get());
}

MockApple::MockApple()
    : bundle_id_(UniqueId("com.example.ios")), signer_(AppleChainSpec().NameResponder(url() + "/ocsp")) {
  server_.Post("/ocsp", Route("ocsp", [this](const Request& request, Response& response) {
                 response.set_content(AnswerOcsp(signer_, request.body), "application/ocsp-response");
               }));
  server_.Get("/Production/inApps/v1/lookup/([^/]+)",
              Route("order", std::bind_front(&MockApple::ServeOrder, this)));
  AddApi("Production", "");
  AddApi("Sandbox", "sandbox_");
  Start();
}

void MockApple::AddApi(const std::string& environment, const std::string& route_prefix) {
  server_.Post("/" + environment + "/inApps/v1/notifications/history",
               Route(route_prefix + "history", std::bind_front(&MockApple::ServeHistory, this, environment)));
  server_.Put("/" + environment + "/inApps/v2/transactions/consumption/([^/]+)",
              Route(route_prefix + "consumption", std::bind_front(&MockApple::TakeConsumption, this)));
  server_.Get(
      "/" + environment + "/inApps/v1/transactions/([^/]+)",
      Route(route_prefix + "transaction", std::bind_front(&MockApple::ServeTransaction, this, environment)));
  server_.Get("/" + environment + "/inApps/v2/history/([^/]+)",
              Route(route_prefix + "transactions",
                    std::bind_front(&MockApple::ServeTransactions, this, environment)));
  server_.Get(
      "/" + environment + "/inApps/v1/subscriptions/([^/]+)",
      Route(route_prefix + "statuses", std::bind_front(&MockApple::ServeStatuses, this, environment)));
}

std::vector<std::string> MockApple::WebhookFlags() const {
  return {"--apple-root-ca",   folder_.Write("root.cer", signer_.root.der()),
          "--apple-bundle-id", bundle_id_,
          "--apple-app-id",    std::to_string(kAppAppleId)};
}

std::vector<std::string> MockApple::Flags() const {
  std::vector<std::string> flags = WebhookFlags();
  flags.insert(flags.end(), {"--apple-key", folder_.Write("key.p8", PrivateKeyPem(api_key_)),
                             "--apple-key-id=KEY1", "--apple-issuer-id=issuer-1", "--apple-api-url",
                             url() + "/Production", "--apple-sandbox-api-url", url() + "/Sandbox/"});
  return flags;
}

void MockApple::AddToHistory(const json& notification, bool delivered, const AppleSigner* signer) {
  const std::lock_guard lock(mutex_);
  history_.push_back(
      {notification, (signer == nullptr ? signer_ : *signer).SignNotification(notification), delivered});
}

std::map<std::string, json> MockApple::Consumption() const {
  const std::lock_guard lock(mutex_);
  return consumption_;
}

bool MockApple::Authorized(const Request& request, Response& response) const {
  std::optional<VerifiedJwt> token = VerifyJwt(BearerOf(request), api_key_, "ES256");
  if (token && token->header["kid"] == "KEY1" && token->header["typ"] == "JWT" &&
      token->claims["iss"] == "issuer-1" && token->claims["aud"] == "appstoreconnect-v1" &&
      token->claims["bid"] == bundle_id_ &&
      token->claims["exp"].get<int64_t>() - token->claims["iat"].get<int64_t>() <= 3600) {
    return true;
  }
  response.status = 401;
  return false;
}

void MockApple::ServeHistory(const std::string& environment, const Request& request, Response& response) {
  constexpr size_t kPageSize = 20;
  if (!Authorized(request, response)) return;
  const json query = json::parse(request.body);
  if (query.at("startDate") < Millis(-absl::Hours(24) * (environment == "Sandbox" ? 30 : 180))) {
    return Reply(response, 400, {{"errorCode", 4000012}});
  }
  const std::string token = request.get_param_value("paginationToken");
  if (!token.empty() && query_by_page_token_[token] != request.body)
    return Reply(response, 400, {{"errorCode", 4000014}});

  const json* customer = nullptr;
  if (query.contains("transactionId")) {
    customer = Find(environment, query["transactionId"], response);
    if (customer == nullptr) return;
  }
  const json::json_pointer account("/data/signedTransactionInfo/appAccountToken");

  json page = {{"notificationHistory", json::array()}, {"hasMore", false}};
  for (size_t i = token.empty() ? 0 : std::stoul(token); i < history_.size(); ++i) {
    const Record& record = history_[i];
    if (record.notification["data"]["environment"] != environment ||
        record.notification["signedDate"] < query["startDate"] ||
        (customer != nullptr &&
         record.notification.value(account, "") != customer->value("appAccountToken", "")) ||
        (record.delivered && query.value("onlyFailures", false))) {
      continue;
    }
    if (page["notificationHistory"].size() == kPageSize) {
      page["hasMore"] = true;
      page["paginationToken"] = std::to_string(i) + "+/=&";
      query_by_page_token_[page["paginationToken"]] = request.body;
      break;
    }
    page["notificationHistory"].push_back({{"signedPayload", record.signed_payload}});
  }
  Reply(response, 200, page);
}

void MockApple::TakeConsumption(const Request& request, Response& response) {
  if (!Authorized(request, response)) return;
  const json body = json::parse(request.body);
  const int percentage = body.value("consumptionPercentage", 0);
  if (!body.value("customerConsented", false) || !body.contains("sampleContentProvided") ||
      percentage > 100'000 || (body.at("deliveryStatus") != "DELIVERED" && percentage != 0)) {
    return Reply(response, 400, {{"errorCode", 4000000}});
  }
  consumption_[request.matches[1]] = body;
  response.status = 202;
}

}  // namespace entitled::test
