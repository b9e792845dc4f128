#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "entitled/v1/common.pb.h"

namespace entitled::edge {

struct AppleOptions {
  std::string root_ca;
  // Each bundle id has its app's Apple ID at the same index.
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
  // Store the signed text as the raw payload, in place of what it decodes to.
  bool keep_signed_payload = false;
  bool sample_content_provided = false;
  // The only environment whose notification history is read. Absent means both.
  std::optional<v1::Environment> history_environment;
};

}  // namespace entitled::edge
