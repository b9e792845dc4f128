#include "client/cli/csv/parser.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace entitled::cli {

CsvParser::CsvParser(char separator, bool strict) {
  csv_init(&parser_, strict ? CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI : CSV_REPALL_NL);
  csv_set_delim(&parser_, static_cast<unsigned char>(separator));
}

CsvParser::~CsvParser() { csv_free(&parser_); }

// libcsv counts no lines, so it is given one at a time.
absl::Status CsvParser::Feed(absl::string_view text) {
  constexpr size_t kMostRowBytes = size_t{1} << 20;
  while (!text.empty()) {
    const size_t size = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    if (row_bytes_ == 0) row_.line = line_;
    row_bytes_ += size;
    if (row_bytes_ > kMostRowBytes) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", row_.line, ": the row is longer than 1 MiB; is a quote left open?"));
    }
    if (csv_parse(&parser_, text.data(), size, EndCell, EndRow, this) != size) return BadQuote();
    const char last = text[size - 1];
    const bool ends_crlf = after_return_ && size == 1 && last == '\n';
    if ((last == '\r' || last == '\n') && !ends_crlf) ++line_;
    after_return_ = last == '\r';
    text.remove_prefix(size);
  }
  return absl::OkStatus();
}

absl::Status CsvParser::Finish() {
  return csv_fini(&parser_, EndCell, EndRow, this) == 0 ? absl::OkStatus() : BadQuote();
}

void CsvParser::EndCell(void* text, size_t size, void* parser) {
  static_cast<CsvParser*>(parser)->row_.cells.emplace_back(
      absl::string_view(static_cast<const char*>(text), size));
}

void CsvParser::EndRow(int /*terminator*/, void* parser) {
  auto& self = *static_cast<CsvParser*>(parser);
  CsvRow row = std::exchange(self.row_, {});
  self.row_bytes_ = 0;
  const auto blank = [](const std::string& cell) { return absl::StripAsciiWhitespace(cell).empty(); };
  if (!std::all_of(row.cells.begin(), row.cells.end(), blank)) self.rows_.push_back(std::move(row));
}

absl::Status CsvParser::BadQuote() const {
  return absl::InvalidArgumentError(
      absl::StrCat("line ", row_.line,
                   R"(: a quote is out of place or left open; put the cell in quotes, and double those )"
                   R"(inside it: "a 5"" sword")"));
}

}  // namespace entitled::cli
