#pragma once

#include <string>

#include "absl/synchronization/notification.h"
#include "client/client.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

// Until `stop`, leases what is owed to the store for one app and environment, does it and reports back.
void WorkOnTasks(const Client& client, Storefront& storefront, const std::string& app_id,
                 v1::Environment environment, const absl::Notification& stop);

}  // namespace entitled::edge
