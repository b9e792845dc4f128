#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "edge/base/cached.h"
#include "edge/base/tokens.h"
#include "edge/http/store_client.h"
#include "edge/play/purchase.h"

namespace entitled::edge::play {

// Whether Google refuses the edge's credentials or does not know the app, so that only an operator can help.
bool IsSetupError(const absl::Status& status);

// The Google Play Developer API, called as a service account. Thread-safe.
class Api {
 public:
  // An empty `token_url` means the one in the credentials file. `http` must outlive the result.
  static absl::StatusOr<std::unique_ptr<Api>> Open(const std::string& credentials_path, std::string api_url,
                                                   std::string token_url, StoreClient& http);

  // Fills in the state, looking in one collection. If it is there, also sets the kind.
  absl::Status FetchState(Kind kind, Purchase& purchase);
  // The same, looking in both.
  absl::Status FindState(Kind likely_kind, Purchase& purchase);

  // Adds the orders that are not there yet. Empty ids are skipped.
  absl::Status FetchOrders(const std::vector<std::string>& order_ids, Purchase& purchase);

  // A OneTimeProduct of the app's catalog. Absent if Google has none, or does not let this account read it.
  absl::StatusOr<Json> FindProduct(const std::string& package_name, const std::string& product_id);

  absl::StatusOr<Json> ListVoided(const std::string& package_name, absl::Time since,
                                  const std::string& page_token);

  absl::Status Acknowledge(const std::string& package_name, Kind kind, const std::string& product_id,
                           const std::string& token);

  // This also acknowledges the purchase.
  absl::Status Consume(const std::string& package_name, const std::string& product_id,
                       const std::string& token);

  absl::Status ReviewRefund(const std::string& package_name, const std::string& order_id, std::string body);

 private:
  explicit Api(StoreClient& http) : http_(http) {}

  absl::Status FetchOrderBatch(std::span<const std::string> order_ids, Purchase& purchase);
  // `call.url` is a path under the app. What Google refuses is INVALID_ARGUMENT.
  absl::StatusOr<Json> Call(const std::string& package_name, StoreCall call);
  // A GET, where what Google refuses is absent.
  absl::StatusOr<Json> Find(const char* name, const std::string& package_name, std::string path);
  absl::StatusOr<Expiring<std::string>> FetchAccessToken() const;

  StoreClient& http_;
  std::string api_url_;
  std::string token_url_;
  std::string account_;
  JwtSigner signer_;
  Cached<std::string> access_token_;
};

}  // namespace entitled::edge::play
