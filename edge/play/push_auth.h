#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "edge/base/cached.h"
#include "edge/http/store_client.h"

namespace entitled::edge {

// Checks that a push comes from our Pub/Sub subscription, by the OpenID Connect token on it. Thread-safe.
class PushAuthenticator {
 public:
  PushAuthenticator(std::string keys_url, std::string audience, std::string account, StoreClient& http)
      : keys_url_(std::move(keys_url)),
        audience_(std::move(audience)),
        account_(std::move(account)),
        http_(http) {}

  // Takes the Authorization header.
  absl::Status Check(absl::string_view authorization);

 private:
  // PEM by key id.
  using Keys = std::shared_ptr<const std::map<std::string, std::string>>;

  absl::StatusOr<std::string> FindKey(const std::string& key_id);
  absl::StatusOr<Expiring<Keys>> FetchKeys() const;

  const std::string keys_url_;
  const std::string audience_;
  const std::string account_;
  StoreClient& http_;
  Cached<Keys> keys_;

  std::mutex mutex_;
  absl::Time search_time_ = absl::InfinitePast();
};

}  // namespace entitled::edge
