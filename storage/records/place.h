#pragma once

#include <array>

namespace entitled::storage {

// Where a row lay in its table when it was loaded: its ctid. Zero means unknown.
struct Place {
  std::array<char, 6> bytes{};

  explicit operator bool() const { return bytes != Place().bytes; }
};

}  // namespace entitled::storage
