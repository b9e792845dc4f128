#pragma once

#include <memory>

#include "edge/http/store_client.h"
#include "edge/play/options.h"
#include "edge/relay/service_link.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

// `http` must outlive the result.
absl::StatusOr<std::unique_ptr<Storefront>> OpenPlayStore(const PlayOptions& options, ServiceLink link,
                                                          StoreClient& http);

}  // namespace entitled::edge
