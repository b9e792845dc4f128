#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "edge/base/errors.h"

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
  // Consume consumables and passes, where otherwise they are only acknowledged.
  bool consume = false;

  absl::Status CheckPackage(const std::string& name) const {
    const bool ours = std::find(packages.begin(), packages.end(), name) != packages.end();
    return ours ? absl::OkStatus() : WrongApp("the package is not one given to --google-package");
  }
};

}  // namespace entitled::edge
