#include "client/cli/csv/header.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/status.h"

namespace entitled::cli {
namespace {

constexpr size_t kMostTitleRows = 10;

// "Account ID", "accountId" and "account_id" all become "accountid".
std::string PlainTitle(absl::string_view title) {
  std::string plain = absl::AsciiStrToLower(absl::StrReplaceAll(title, {{"\u00A0", ""}}));
  std::erase_if(plain, [](unsigned char c) { return absl::ascii_isascii(c) && !absl::ascii_isalnum(c); });
  return plain;
}

// The name of the column that has this title, or nothing.
std::optional<std::string> ColumnTitled(const std::string& title, const std::vector<Column>& columns,
                                        const ChosenTitles& chosen) {
  const std::string plain = PlainTitle(title);
  if (plain.empty()) return std::nullopt;
  for (const auto& [name, chosen_title] : chosen) {
    if (PlainTitle(chosen_title) == plain) return name;
  }
  const auto matches = [&](const std::string& other) { return PlainTitle(other) == plain; };
  for (const Column& column : columns) {
    if (chosen.contains(column.name)) continue;
    if (matches(column.name) || std::any_of(column.aliases.begin(), column.aliases.end(), matches))
      return column.name;
  }
  return std::nullopt;
}

// The row, taken for a header.
CsvHeader AsHeader(const CsvRow& row, const std::vector<Column>& columns, const ChosenTitles& chosen) {
  CsvHeader header{.row = row};
  for (size_t i = 0; i < row.cells.size(); ++i) {
    const std::optional<std::string> name = ColumnTitled(row.cells[i], columns, chosen);
    const bool used = name && header.positions.emplace(*name, i).second;
    if (!used && !row.cells[i].empty()) header.ignored.push_back(row.cells[i]);
  }
  return header;
}

template <typename... Text>
absl::Status BadHeader(const CsvHeader& header, const Text&... text) {
  return absl::InvalidArgumentError(absl::StrCat("line ", header.row.line, ": ", text...));
}

// Refuses a header that could make us pass over something that the user means to import.
absl::Status CheckTitles(const CsvHeader& header, const std::vector<Column>& columns,
                         const ChosenTitles& chosen) {
  for (const auto& [name, title] : chosen) {
    if (!title.empty() && !header.positions.contains(name))
      return BadHeader(header, "no column is titled \"", title, "\", which --column gives for ", name);
  }
  for (const std::string& title : header.ignored) {
    if (const std::optional<std::string> name = ColumnTitled(title, columns, chosen)) {
      return BadHeader(header, "\"", header.row.cells[header.positions.at(*name)], "\" and \"", title,
                       "\" both mean ", *name, "; remove or rename one, or choose with --column ", *name,
                       "=TITLE");
    }
    for (const Column& column : columns) {
      if (column.telltale.empty() || header.positions.contains(column.name) || chosen.contains(column.name) ||
          !absl::StrContains(PlainTitle(title), column.telltale)) {
        continue;
      }
      return BadHeader(header, "is \"", title, "\" the column ", column.name, "? If so, add --column '",
                       column.name, "=", title, "', and if not, --column ", column.name, "=");
    }
  }
  return absl::OkStatus();
}

// Sorting a file can move its header down, and the rows above it would pass for a title.
absl::Status CheckAboveHeader(const CsvHeader& header, const CsvRow& row) {
  const auto filled = [&](const auto& column) { return !row.cells[column.second].empty(); };
  if (header.positions.size() == 1 || row.cells.size() != header.row.cells.size() ||
      !std::all_of(header.positions.begin(), header.positions.end(), filled)) {
    return absl::OkStatus();
  }
  return BadHeader(header, "this is the header, but line ", row.line,
                   " above it looks like data; move the header to the top, or remove that line");
}

}  // namespace

absl::StatusOr<CsvHeader> FindHeader(absl::string_view start, const std::vector<Column>& columns,
                                     const ChosenTitles& chosen) {
  CsvHeader best;
  std::vector<CsvRow> above;
  for (const char separator : {',', ';', '\t'}) {
    CsvParser parser(separator, /*strict=*/false);
    RETURN_IF_ERROR(parser.Feed(start));
    RETURN_IF_ERROR(parser.Finish());
    std::vector<CsvRow> passed;
    for (const CsvRow& row : parser.rows()) {
      if (passed.size() > kMostTitleRows) break;
      CsvHeader header = AsHeader(row, columns, chosen);
      // With the wrong separator a row is one cell, whose title could still match as its punctuation is
      // dropped.
      const auto score = [](const CsvHeader& h) { return std::pair(h.positions.size(), h.row.cells.size()); };
      if (header.positions.contains(kAccountColumn) && score(header) > score(best)) {
        best = std::move(header);
        best.separator = separator;
        above = passed;
      }
      passed.push_back(row);
    }
  }
  if (best.positions.empty()) {
    return absl::InvalidArgumentError(
        "no header was found: one of the first rows must have the title account_id, or the one given with "
        "--column account_id=TITLE. The file must be CSV, with commas, semicolons or tabs");
  }
  best.rows_above = above.size();
  for (const CsvRow& row : above) RETURN_IF_ERROR(CheckAboveHeader(best, row));
  RETURN_IF_ERROR(CheckTitles(best, columns, chosen));
  return best;
}

}  // namespace entitled::cli
