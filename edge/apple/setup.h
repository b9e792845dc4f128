#pragma once

#include <memory>

#include "edge/relay/store_setup.h"

namespace entitled::edge {

std::unique_ptr<StoreSetup> NewAppleSetup();

}  // namespace entitled::edge
