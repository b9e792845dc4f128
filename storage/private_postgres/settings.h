#pragma once

#include <cstdint>
#include <string>

namespace entitled::storage {

// What the machine has or, if less, the container.
int64_t MemoryBytes();

// Written once into a new cluster's postgresql.conf, where an operator can change them.
std::string SettingsFor(int64_t memory_bytes);

}  // namespace entitled::storage
