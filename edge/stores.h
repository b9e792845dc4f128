#pragma once

#include <memory>
#include <vector>

#include "edge/relay/store_setup.h"

namespace entitled::edge {

// Every store that the edge can serve.
std::vector<std::unique_ptr<StoreSetup>> AllStores();

}  // namespace entitled::edge
