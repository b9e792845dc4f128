#pragma once

#include <array>

namespace entitled::storage {

// Where a row lay in its table when it was loaded, in PostgreSQL's binary form. Zero means unknown.
struct Ctid {
  std::array<char, 6> bytes{};

  explicit operator bool() const { return bytes != Ctid().bytes; }
};

}  // namespace entitled::storage
