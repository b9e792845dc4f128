#pragma once

#include <memory>

#include "edge/apple/options.h"
#include "edge/http/store_client.h"
#include "edge/relay/service_link.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

inline constexpr const char* kAppleLabel = "apple";

// `http` must outlive the result.
absl::StatusOr<std::unique_ptr<Storefront>> OpenAppStore(const AppleOptions& options, ServiceLink link,
                                                         StoreClient& http);

}  // namespace entitled::edge
