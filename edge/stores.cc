#include "edge/stores.h"

#include "edge/apple/setup.h"
#include "edge/play/setup.h"

namespace entitled::edge {

std::vector<std::unique_ptr<StoreSetup>> AllStores() {
  std::vector<std::unique_ptr<StoreSetup>> stores;
  stores.push_back(NewAppleSetup());
  stores.push_back(NewPlaySetup());
  return stores;
}

}  // namespace entitled::edge
