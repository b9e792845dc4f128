#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace entitled::edge {

inline constexpr size_t kMaxHeadBytes = size_t{32} << 10;
inline constexpr size_t kMaxBodyBytes = size_t{1} << 20;

struct WebhookServerOptions {
  std::string listen;
  // PEM files. Empty means plain HTTP.
  std::string https_cert;
  std::string https_key;
  int max_connections = 512;
  // For a request to arrive whole, and for a new connection to begin one.
  absl::Duration request_timeout = absl::Seconds(10);
};

struct Webhook {
  absl::string_view authorization;
  absl::string_view body;
};

// Serves POSTs to some paths, and GET /healthz, with a thread for each connection.
class WebhookServer {
 public:
  // Text becomes a 200, a refusal a 4xx and any other error a 503.
  using Handler = std::function<absl::StatusOr<std::string>(const Webhook&)>;

  static absl::StatusOr<std::unique_ptr<WebhookServer>> Start(const WebhookServerOptions& options,
                                                              const std::map<std::string, Handler>& routes);

  // Stops accepting, and waits for the requests that have begun.
  virtual ~WebhookServer() = default;

  // HOST:PORT, with the port that was picked.
  virtual std::string address() const = 0;
};

}  // namespace entitled::edge
