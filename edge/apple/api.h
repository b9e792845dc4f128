#pragma once

#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "edge/apple/options.h"
#include "edge/base/json.h"
#include "edge/base/tokens.h"
#include "edge/http/store_client.h"
#include "entitled/v1/refund_request.pb.h"

namespace entitled::edge {

// Apple keeps each app's production and sandbox apart, with a quota for each.
struct AppleApp {
  std::string bundle_id;
  v1::Environment environment = v1::PRODUCTION;
};

// Whether a call failed because Apple does not know the id in it. It is a refusal.
bool IsUnknownToApple(const absl::Status& status);

// The App Store Server API. A call blocks for as long as it takes to stay within half of its endpoint's
// quota. A page token is empty for the first page. Thread-safe.
class AppleApi {
 public:
  struct NotificationQuery {
    absl::Time since;
    absl::Time until;
    bool undelivered_only = false;
    // If given, only the notifications of the customer who has this transaction.
    std::string transaction_id;
  };

  // `http` must outlive this.
  AppleApi(AppleOptions options, JwtSigner signer, StoreClient& http)
      : options_(std::move(options)), signer_(std::move(signer)), http_(http) {}

  // How far back the notification history goes.
  static absl::Duration NotificationRetention(v1::Environment environment);

  absl::Status SendConsumption(const AppleApp& app, const v1::RefundRequest& request);

  absl::StatusOr<Json> GetNotificationHistory(const AppleApp& app, const NotificationQuery& query,
                                              const std::string& page_token);
  absl::StatusOr<Json> GetTransaction(const AppleApp& app, const std::string& transaction_id);
  // These two cover all the subscriptions of the customer who has the transaction.
  absl::StatusOr<Json> GetSubscriptionHistory(const AppleApp& app, const std::string& transaction_id,
                                              const std::string& page_token);
  absl::StatusOr<Json> GetSubscriptionStatuses(const AppleApp& app, const std::string& transaction_id);
  // The sandbox does not have this one.
  absl::StatusOr<Json> LookUpOrder(const AppleApp& app, const std::string& order_id);

 private:
  // `call.url` is a path, and `quota` the endpoint's calls a second in production. Returns the body of a
  // success.
  absl::StatusOr<std::string> Call(const AppleApp& app, int quota, StoreCall call);
  absl::StatusOr<Json> CallForJson(const AppleApp& app, int quota, StoreCall call);
  void WaitForTurn(const std::string& quota_name, absl::Duration spacing);

  const AppleOptions options_;
  const JwtSigner signer_;
  StoreClient& http_;
  std::mutex mutex_;
  std::map<std::string, absl::Time> next_turn_;
};

}  // namespace entitled::edge
