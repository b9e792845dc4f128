#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/cli/csv/cells.h"
#include "client/cli/csv/header.h"
#include "google/protobuf/timestamp.pb.h"

namespace entitled::cli {

// How the cells of one file are read.
struct CellOptions {
  // The values that flags give to every row, by column name.
  std::map<std::string, std::string> constants;
  DecimalMark mark = DecimalMark::kUnknown;
  // The user vouches for ids that look as if a spreadsheet had changed them.
  bool trust_ids = false;
};

// The values of one row, by column name. A value that can't be read comes back as empty or zero, and the
// first such fault is kept in status().
class Fields {
 public:
  Fields(const CsvHeader& header, const CellOptions& options, const CsvRow& row);

  // The row has a value in this column.
  bool Has(const std::string& column) const { return !IsNullCell(Cell(column)); }

  // Empty if it has none.
  std::string Text(const std::string& column);
  // It is a fault if it has none, or a spreadsheet has changed it.
  std::string Id(const std::string& column);
  // Zero if it has none.
  int64_t Whole(const std::string& column);
  int64_t Micros(const std::string& column);
  google::protobuf::Timestamp Time(const std::string& column);

  void Require(const std::string& column);
  // `what` goes on from the column and its value.
  void Fail(const std::string& column, absl::string_view what);

  const absl::Status& status() const { return status_; }

 private:
  absl::string_view Cell(const std::string& column) const;
  int64_t ValueOf(const std::string& column, const absl::StatusOr<int64_t>& parsed);

  const CsvHeader& header_;
  const CellOptions& options_;
  const CsvRow& row_;
  absl::Status status_;
};

}  // namespace entitled::cli
