#pragma once

#include <vector>

namespace entitled::storage {

// The files in storage/migrations/, in order. The first makes format 1.
std::vector<const char*> Migrations();

// storage/migrations/citus.sql.
const char* CitusSql();

}  // namespace entitled::storage
