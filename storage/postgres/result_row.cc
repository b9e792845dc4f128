#include "storage/postgres/result_row.h"

#include <libpq-fe.h>

#include "absl/strings/str_cat.h"

namespace entitled::storage {

absl::string_view ResultRow::Next(uint32_t expected_oid) {
  if (PQftype(result_, ++column_) != expected_oid) {
    RejectColumn("has another type than this release expects");
    return {};
  }
  return {PQgetvalue(result_, row_, column_), static_cast<size_t>(PQgetlength(result_, row_, column_))};
}

ArrayReader ResultRow::NextArray(const SqlType& element_type) {
  const absl::string_view bytes = Next(element_type.array_oid);
  // An array starts with its number of dimensions.
  if (bytes.size() < 4 || ReadBigEndian<uint32_t>(bytes.data()) <= 1) return ArrayReader(bytes);
  RejectColumn("has more than one dimension");
  return ArrayReader("");
}

void ResultRow::RejectColumn(absl::string_view why) {
  Fail(absl::DataLossError(
      absl::StrCat("the column ", absl::NullSafeStringView(PQfname(result_, column_)), " ", why)));
}

}  // namespace entitled::storage
