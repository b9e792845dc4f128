#pragma once

#include <csv.h>

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace entitled::cli {

struct CsvRow {
  // The line of the file on which the row starts, counting from 1.
  int64_t line = 0;
  std::vector<std::string> cells;
};

// Splits text into rows with libcsv. It drops blank rows, and the spaces around a cell that are outside its
// quotes.
class CsvParser {
 public:
  // A stray quote is an error if the parser is `strict`, and otherwise part of its cell.
  CsvParser(char separator, bool strict);
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser();

  // Parses the next piece of the file, which may end anywhere. An error names the line.
  absl::Status Feed(absl::string_view text);
  // Ends the last row.
  absl::Status Finish();

  // The complete rows. The caller removes those that it has used.
  std::deque<CsvRow>& rows() { return rows_; }

 private:
  static void EndCell(void* text, size_t size, void* parser);
  static void EndRow(int terminator, void* parser);
  absl::Status BadQuote() const;

  csv_parser parser_{};
  std::deque<CsvRow> rows_;
  // The row that is being read, and how much of the file it has taken so far.
  CsvRow row_;
  size_t row_bytes_ = 0;
  int64_t line_ = 1;
  bool after_return_ = false;
};

}  // namespace entitled::cli
