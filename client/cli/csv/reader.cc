#include "client/cli/csv/reader.h"

#include <cstdio>
#include <utility>

#include "absl/strings/strip.h"
#include "common/status.h"

namespace entitled::cli {
namespace {

constexpr char kByteOrderMark[] = "\xEF\xBB\xBF";

// Empty at the end.
absl::StatusOr<std::string> ReadChunk(const InputFile& file) {
  std::string chunk(size_t{64} << 10, '\0');
  chunk.resize(std::fread(chunk.data(), 1, chunk.size(), file.get()));
  RETURN_IF_ERROR(file.status());
  return chunk;
}

}  // namespace

CsvReader::CsvReader(InputFile file, CsvHeader header)
    : file_(std::move(file)),
      header_(std::move(header)),
      parser_(std::make_unique<CsvParser>(header_.separator, /*strict=*/true)) {}

absl::StatusOr<CsvReader> CsvReader::Open(const std::string& path, const std::vector<Column>& columns,
                                          const ChosenTitles& chosen) {
  ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
  ASSIGN_OR_RETURN(const std::string chunk, ReadChunk(file));
  if (chunk.starts_with("\xFF\xFE") || chunk.starts_with("\xFE\xFF")) {
    return absl::InvalidArgumentError(
        "the file is in UTF-16; save it as \"CSV UTF-8\", or convert it with `iconv -f UTF-16 -t UTF-8`");
  }
  const absl::string_view start = absl::StripPrefix(chunk, kByteOrderMark);
  ASSIGN_OR_RETURN(CsvHeader header, FindHeader(start, columns, chosen));
  CsvReader reader(std::move(file), std::move(header));
  RETURN_IF_ERROR(reader.parser_->Feed(start));
  return reader;
}

absl::StatusOr<std::optional<CsvRow>> CsvReader::Next() {
  std::deque<CsvRow>& rows = parser_->rows();
  while (true) {
    // One row is read ahead, for at_end().
    while (rows.size() < 2 && !ended_) {
      ASSIGN_OR_RETURN(const std::string chunk, ReadChunk(file_));
      ended_ = chunk.empty();
      RETURN_IF_ERROR(ended_ ? parser_->Finish() : parser_->Feed(chunk));
    }
    if (rows.empty()) return std::nullopt;
    CsvRow row = std::move(rows.front());
    rows.pop_front();
    // Exports that were joined end to end repeat their mark and their header.
    if (row.cells[0].starts_with(kByteOrderMark)) row.cells[0].erase(0, sizeof(kByteOrderMark) - 1);
    if (row.line > header_.row.line && row.cells != header_.row.cells) return row;
  }
}

}  // namespace entitled::cli
