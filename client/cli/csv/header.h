#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/cli/csv/parser.h"

// Finds the header of a CSV file, and what is in each of its columns.
namespace entitled::cli {

// A column that a command reads. Titles match in any case, and with any spaces or punctuation.
struct Column {
  std::string name;
  // Further titles that mean it.
  std::vector<std::string> aliases;
  // If the column is missing and an unknown title has this text, the file is refused: to ignore "paid_gems"
  // would import every player with nothing paid.
  std::string telltale;
};

// Every file has this column, and its header is known by it.
inline constexpr char kAccountColumn[] = "account_id";

// The titles that the user chose with --column, by column name. An empty title says that the file lacks it.
using ChosenTitles = std::map<std::string, std::string>;

struct CsvHeader {
  char separator = ',';
  CsvRow row;
  // Where each column that the file has is in a row, by name.
  std::map<std::string, size_t> positions;
  // The titles of the other columns.
  std::vector<std::string> ignored;
  // How many rows that are not blank stand above it.
  size_t rows_above = 0;
};

// Of the first rows of `start`, split at commas, semicolons or tabs, the header is the one that names the
// most columns.
absl::StatusOr<CsvHeader> FindHeader(absl::string_view start, const std::vector<Column>& columns,
                                     const ChosenTitles& chosen);

}  // namespace entitled::cli
