#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "storage/postgres/wire.h"

struct pg_result;

namespace entitled::storage {

// Reads the columns of one result row, from first to last. A value that does not fit its field exactly makes
// status() DATA_LOSS, which fails the statement.
class ResultRow {
 public:
  ResultRow(const pg_result* result, int row) : result_(result), row_(row) {}

  template <typename T>
  void Read(T& field) {
    Decode(Next(SqlTypeOf<T>().oid), field);
  }
  void ReadBytes(std::string& field) { field = std::string(Next(kBytea.oid)); }

  // For a column that is an array of `element_type`. Pass each element to Decode.
  ArrayReader NextArray(const SqlType& element_type);

  template <typename T>
  void Decode(absl::string_view bytes, T& field) {
    if (!ReadBinary(bytes, field)) RejectColumn(bytes.empty() ? "is NULL" : "has the wrong length");
  }

  // Fails the statement because of the column that was read last.
  void RejectColumn(absl::string_view why);
  void Fail(absl::Status failure) { status_.Update(std::move(failure)); }
  const absl::Status& status() const { return status_; }

 private:
  // NULL is empty.
  absl::string_view Next(uint32_t expected_oid);

  const pg_result* result_;
  int row_;
  int column_ = -1;
  absl::Status status_;
};

}  // namespace entitled::storage
