#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "common/api.h"

namespace entitled::test {

// Draws that are the same for a seed on every platform, which the standard distributions are not.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  // Both ends included.
  int Between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<uint64_t>(high - low + 1));
  }
  bool Chance(int percent) { return Between(1, 100) <= percent; }
  template <typename T>
  T Pick(const std::vector<T>& options) {
    return options[engine_() % options.size()];
  }
  template <typename T>
  void Shuffle(std::vector<T>& items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[engine_() % i]);
  }

 private:
  std::mt19937_64 engine_;
};

// A few players' tangled purchases. Every id starts with `prefix`, so that histories can share a database.
struct History {
  std::string prefix;
  std::vector<std::string> accounts;
  std::vector<std::string> creators;
  // Products in text format: those known from the start, and one that comes while the events do.
  std::string products;
  std::string late_product;
  std::vector<v1::StoreEvent> events;
  // At most one of each for a purchase, since a second would make their order matter.
  std::vector<v1::AssignPurchaseRequest> assignments;
  std::vector<v1::ClaimPurchaseRequest> claims;
};

// The entitlements of a history's products.
inline constexpr std::array kHistoryEntitlements = {"vip", "plus", "no_ads", "season"};

History RandomHistory(Dice& dice, const std::string& prefix);

}  // namespace entitled::test
