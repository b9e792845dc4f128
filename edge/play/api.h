#pragma once

#include <memory>
#include <string>

#include "edge/base/cached.h"
#include "edge/base/tokens.h"
#include "edge/http/store_client.h"
#include "edge/play/mapping.h"

namespace entitled::edge {

// The Google Play Developer API, called as a service account. Thread-safe.
class PlayApi {
 public:
  // An empty `token_url` means the one in the credentials file. `http` must outlive the result.
  static absl::StatusOr<std::unique_ptr<PlayApi>> Open(const std::string& credentials_path,
                                                       std::string api_url, std::string token_url,
                                                       StoreClient& http);

  // Fills in the state, looking in one collection. If it is there, also sets the kind.
  absl::Status FetchState(PlayKind kind, PlayPurchase& purchase);
  // The same, looking in both.
  absl::Status FindState(PlayKind likely_kind, PlayPurchase& purchase);

  // Adds the order unless it is there already, or the id is empty. One that Google does not know is absent.
  absl::Status FetchOrder(const std::string& order_id, PlayPurchase& purchase);

  absl::StatusOr<Json> ListVoided(const std::string& package_name, absl::Time since,
                                  const std::string& page_token);

  absl::Status Acknowledge(const std::string& package_name, PlayKind kind, const std::string& product_id,
                           const std::string& token);

  absl::Status ReviewRefund(const std::string& package_name, const std::string& order_id, std::string body);

 private:
  explicit PlayApi(StoreClient& http) : http_(http) {}

  // `call.url` is a path under the app. What Google refuses for good is INVALID_ARGUMENT.
  absl::StatusOr<Json> Call(const std::string& package_name, StoreCall call);
  // A GET, where what Google refuses for good is absent.
  absl::StatusOr<Json> Find(const char* name, const std::string& package_name, std::string path);
  absl::StatusOr<Expiring<std::string>> FetchAccessToken() const;

  StoreClient& http_;
  std::string api_url_;
  std::string token_url_;
  std::string account_;
  JwtSigner signer_;
  Cached<std::string> access_token_;
};

}  // namespace entitled::edge
