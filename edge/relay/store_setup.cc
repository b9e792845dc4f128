#include "edge/relay/store_setup.h"

#include <CLI/CLI.hpp>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace entitled::edge {

CLI::Option* AddUrlFlag(CLI::App& app, const std::string& name, std::string& url, const std::string& help) {
  const auto tidy = [](const std::string& value) {
    if (!absl::StartsWith(value, "https://") && !absl::StartsWith(value, "http://")) {
      throw CLI::ValidationError("give a URL that starts with https:// or http://");
    }
    return std::string(absl::StripSuffix(value, "/"));
  };
  return app.add_option(name, url, help)->type_name("URL")->transform(tidy)->capture_default_str();
}

}  // namespace entitled::edge
