#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"

namespace entitled {

// A gRPC address is HOST:PORT, or unix:PATH for a Unix socket. This gives the path of the second kind.
inline std::optional<std::string> SocketPathOf(absl::string_view address) {
  if (!absl::ConsumePrefix(&address, "unix:")) return std::nullopt;
  return std::string(address);
}

}  // namespace entitled
