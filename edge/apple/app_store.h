#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edge/http/store_client.h"
#include "edge/relay/service_link.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

inline constexpr const char* kAppleLabel = "apple";

struct AppleOptions {
  std::string root_ca;
  // In pairs.
  std::vector<std::string> bundle_ids;
  std::vector<int64_t> app_ids;
  // Without the key, nothing is sent to the App Store Server API.
  std::string key;
  std::string key_id;
  std::string issuer_id;
  std::string api_url = "https://api.storekit.apple.com";
  std::string sandbox_api_url = "https://api.storekit-sandbox.apple.com";
  // Empty means the responder that each certificate names.
  std::string ocsp_url;
  // As the raw payload, in place of what it decodes to.
  bool keep_signed_payload = false;
  bool sample_content_provided = false;
  // The only environment whose notification history is read. Absent means both.
  std::optional<v1::Environment> history_environment;
};

// `http` must outlive the result.
absl::StatusOr<std::unique_ptr<Storefront>> OpenAppStore(const AppleOptions& options, ServiceLink link,
                                                         StoreClient& http);

}  // namespace entitled::edge
