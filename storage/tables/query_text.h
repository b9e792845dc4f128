#pragma once

#include <string>

#include "storage/records/queries.h"

namespace entitled::storage {

// A query's SQL. "{row}" stands for the columns of its record. A query about subjects takes their keys as
// the array $1 and ends each row with its subject's key; if it looks within something, $2 has those keys.
// The arguments come after.
struct QueryText {
  enum class Subjects { kNone, kKeys, kKeysWithin };

  Subjects subjects;
  std::string sql;
};

QueryText TextOf(QueryName query);

}  // namespace entitled::storage
