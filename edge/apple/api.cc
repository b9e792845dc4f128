#include "edge/apple/api.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/time/clock.h"
#include "edge/base/errors.h"

namespace entitled::edge {
namespace {

// Calls a second for each app and endpoint. The sandbox allows a tenth.
constexpr int kUsualQuota = 50;
constexpr int kOrderLookupQuota = 10;

constexpr absl::string_view kUnknownToApple = "UNKNOWN_TO_APPLE";

absl::Status AppleError(const char* call, const StoreReply& reply) {
  const int64_t code = Json::Parse(reply.body, "").value_or(Json())["errorCode"].integer().value_or(0);
  const std::string text = absl::StrCat(call, " answered ", reply.status, " with error code ", code);
  const bool retryable = code == 4040002 || code == 4040004 || code == 4040006;
  if (retryable) return StoreUnavailable(text);
  const bool invalid_id = code == 4000006 || code == 4000008 || code == 4000048;
  if (reply.status == 404 || invalid_id)
    return Error(absl::StatusCode::kInvalidArgument, kUnknownToApple, text);
  return Malformed(text);
}

}  // namespace

bool IsUnknownToApple(const absl::Status& status) { return ReasonOf(status) == kUnknownToApple; }

absl::Duration AppleApi::NotificationRetention(v1::Environment environment) {
  return absl::Hours(24) * (environment == v1::SANDBOX ? 30 : 180);
}

absl::Status AppleApi::SendConsumption(const AppleApp& app, const v1::RefundRequest& request) {
  nlohmann::json body = {{"customerConsented", true},
                         {"sampleContentProvided", options_.sample_content_provided},
                         {"deliveryStatus", request.delivered() ? "DELIVERED" : "UNDELIVERED_OTHER"}};
  // Apple refuses a percentage for an auto-renewable subscription, and an unknown product may be one.
  const bool may_renew = request.product_kind() == v1::Product::SUBSCRIPTION ||
                         request.product_kind() == v1::Product::KIND_UNSPECIFIED;
  if (!may_renew && request.has_consumed_milli_percent()) {
    body["consumptionPercentage"] = request.delivered() ? request.consumed_milli_percent() : 0;
  }
  return Call(app, kUsualQuota,
              {.name = "apple_consumption",
               .method = "PUT",
               .url = "/inApps/v2/transactions/consumption/" + UrlEscape(request.response_token()),
               .body = body.dump()})
      .status();
}

absl::StatusOr<Json> AppleApi::GetNotificationHistory(const AppleApp& app, const NotificationQuery& query,
                                                      const std::string& page_token) {
  nlohmann::json body = {{"startDate", absl::ToUnixMillis(query.since)},
                         {"endDate", absl::ToUnixMillis(query.until)}};
  if (query.undelivered_only) body["onlyFailures"] = true;
  if (!query.transaction_id.empty()) body["transactionId"] = query.transaction_id;
  const std::string path = absl::StrCat("/inApps/v1/notifications/history",
                                        page_token.empty() ? "" : "?paginationToken=", UrlEscape(page_token));
  return CallForJson(app, kUsualQuota,
                     {.name = "apple_history", .method = "POST", .url = path, .body = body.dump()});
}

absl::StatusOr<Json> AppleApi::GetTransaction(const AppleApp& app, const std::string& transaction_id) {
  return CallForJson(
      app, kUsualQuota,
      {.name = "apple_transaction", .url = "/inApps/v1/transactions/" + UrlEscape(transaction_id)});
}

absl::StatusOr<Json> AppleApi::GetSubscriptionHistory(const AppleApp& app, const std::string& transaction_id,
                                                      const std::string& page_token) {
  const std::string path =
      absl::StrCat("/inApps/v2/history/", UrlEscape(transaction_id), "?productType=AUTO_RENEWABLE",
                   page_token.empty() ? "" : "&revision=", UrlEscape(page_token));
  return CallForJson(app, kUsualQuota, {.name = "apple_transaction_history", .url = path});
}

absl::StatusOr<Json> AppleApi::GetSubscriptionStatuses(const AppleApp& app,
                                                       const std::string& transaction_id) {
  return CallForJson(
      app, kUsualQuota,
      {.name = "apple_statuses", .url = "/inApps/v1/subscriptions/" + UrlEscape(transaction_id)});
}

absl::StatusOr<Json> AppleApi::LookUpOrder(const AppleApp& app, const std::string& order_id) {
  return CallForJson(app, kOrderLookupQuota,
                     {.name = "apple_order", .url = "/inApps/v1/lookup/" + UrlEscape(order_id)});
}

absl::StatusOr<std::string> AppleApi::Call(const AppleApp& app, int quota, StoreCall call) {
  const bool sandbox = app.environment == v1::SANDBOX;
  call.url.insert(0, sandbox ? options_.sandbox_api_url : options_.api_url);
  call.quota_owner = absl::StrCat(app.bundle_id, " ", v1::Environment_Name(app.environment));
  WaitForTurn(absl::StrCat(call.name, " ", call.quota_owner), absl::Seconds(sandbox ? 20 : 2) / quota);
  ASSIGN_OR_RETURN(
      call.bearer,
      signer_.Sign({{"iss", options_.issuer_id}, {"aud", "appstoreconnect-v1"}, {"bid", app.bundle_id}},
                   absl::Minutes(5)));
  ASSIGN_OR_RETURN(StoreReply reply, http_.Send(call));
  if (!reply.ok()) return AppleError(call.name, reply);
  return std::move(reply.body);
}

absl::StatusOr<Json> AppleApi::CallForJson(const AppleApp& app, int quota, StoreCall call) {
  ASSIGN_OR_RETURN(const std::string body, Call(app, quota, std::move(call)));
  absl::StatusOr<Json> answer = Json::Parse(body, "Apple's answer");
  return answer.ok() ? answer : StoreUnavailable(answer.status().message());
}

void AppleApi::WaitForTurn(const std::string& quota_name, absl::Duration spacing) {
  std::unique_lock lock(mutex_);
  absl::Time& next_turn = next_turn_[quota_name];
  const absl::Time turn = std::max(next_turn, absl::Now());
  next_turn = turn + spacing;
  lock.unlock();
  absl::SleepFor(turn - absl::Now());
}

}  // namespace entitled::edge
