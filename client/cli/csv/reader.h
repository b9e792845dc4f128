#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/csv/header.h"
#include "client/cli/csv/parser.h"
#include "client/cli/input_file.h"

namespace entitled::cli {

// Reads the rows below a CSV file's header, in constant memory. The file is in UTF-8, with any line ends.
class CsvReader {
 public:
  // "-" is standard input.
  static absl::StatusOr<CsvReader> Open(const std::string& path, const std::vector<Column>& columns,
                                        const ChosenTitles& chosen);

  const CsvHeader& header() const { return header_; }

  // Nothing at the end. After an error the rest of the file can't be told apart into rows.
  absl::StatusOr<std::optional<CsvRow>> Next();

  // Whether the row that Next gave is the last.
  bool at_end() const { return ended_ && parser_->rows().empty(); }

  // How much is read. Unknown for a pipe.
  std::optional<double> fraction() const { return file_.fraction(); }

 private:
  CsvReader(InputFile file, CsvHeader header);

  InputFile file_;
  CsvHeader header_;
  std::unique_ptr<CsvParser> parser_;
  bool ended_ = false;
};

}  // namespace entitled::cli
