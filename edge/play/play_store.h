#pragma once

#include <memory>
#include <string>
#include <vector>

#include "edge/http/store_client.h"
#include "edge/relay/service_link.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

inline constexpr const char* kPlayLabel = "google";

struct PlayOptions {
  std::vector<std::string> packages;
  std::string credentials;
  std::string push_audience;
  std::string push_account;
  std::string api_url = "https://androidpublisher.googleapis.com";
  std::string keys_url = "https://www.googleapis.com/oauth2/v3/certs";
  // Empty means the one in the credentials.
  std::string token_url;
  bool sample_content_provided = false;
};

// `http` must outlive the result.
absl::StatusOr<std::unique_ptr<Storefront>> OpenPlayStore(const PlayOptions& options, ServiceLink link,
                                                          StoreClient& http);

}  // namespace entitled::edge
