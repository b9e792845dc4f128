#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/serving/gatekeeper.h"
#include "edge/relay/service_link.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

// Serves ReceiptService over gRPC.
class ReceiptServer {
 public:
  // The storefronts must outlive the server.
  static absl::StatusOr<std::unique_ptr<ReceiptServer>> Start(const std::string& host_port,
                                                              std::unique_ptr<Gatekeeper> gatekeeper,
                                                              ServiceLink link,
                                                              std::vector<Storefront*> storefronts);

  // Stops accepting, and waits for the calls that have begun.
  virtual ~ReceiptServer() = default;

  // HOST:PORT, with the port that was picked.
  virtual std::string address() const = 0;
};

}  // namespace entitled::edge
