#include "client/cli/imports/fields.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/cli/text.h"
#include "client/cli/values.h"
#include "common/limits.h"
#include "common/proto_time.h"

namespace entitled::cli {
namespace {

// Pasting from a web page leaves these, and they would make the id another player's.
bool HasUnseenEnd(absl::string_view id) {
  for (const char* space : {" ", "\u00A0", "\u200B", "\u3000", "\uFEFF"}) {
    if (absl::StartsWith(id, space) || absl::EndsWith(id, space)) return true;
  }
  return false;
}

}  // namespace

Fields::Fields(const CsvHeader& header, const CellOptions& options, const CsvRow& row)
    : header_(header), options_(options), row_(row) {
  // With a cell too many or too few, the others may be under the wrong titles.
  const size_t expected = header.row.cells.size();
  if (row.cells.size() == expected) return;
  status_ = absl::InvalidArgumentError(absl::StrCat(
      "the header has ", expected, " cells and this row has ", row.cells.size(),
      row.cells.size() > expected ? "; put quotes around a value that holds the separator" : ""));
}

absl::string_view Fields::Cell(const std::string& column) const {
  if (const auto found = header_.positions.find(column); found != header_.positions.end()) {
    return found->second < row_.cells.size() ? row_.cells[found->second] : absl::string_view();
  }
  const auto constant = options_.constants.find(column);
  return constant == options_.constants.end() ? absl::string_view() : constant->second;
}

std::string Fields::Text(const std::string& column) {
  if (!Has(column)) return "";
  std::string text(Cell(column));
  if (text.size() > limits::kNameBytes) {
    Fail(column, absl::StrCat("is longer than ", limits::kNameBytes, " bytes"));
  } else if (!IsUtf8(text)) {
    Fail(column, "is not UTF-8; save the file as \"CSV UTF-8\"");
  } else {
    return text;
  }
  return "";
}

std::string Fields::Id(const std::string& column) {
  Require(column);
  std::string id = Text(column);
  if (IsScientific(absl::StripAsciiWhitespace(id))) {
    Fail(column, "was rounded by a spreadsheet; export the file again with this column as text");
  } else if (!options_.trust_ids && LooksRewritten(id)) {
    Fail(column, "looks changed by a spreadsheet; export this column as text, or add --trust-ids");
  } else if (!options_.trust_ids && HasUnseenEnd(id)) {
    Fail(column, "starts or ends with a space; remove it, or add --trust-ids");
  }
  return id;
}

int64_t Fields::Whole(const std::string& column) {
  return Has(column) ? ValueOf(column, ParseWholeCell(Cell(column), options_.mark)) : 0;
}

int64_t Fields::Micros(const std::string& column) {
  return Has(column) ? ValueOf(column, ParseMoneyCell(Cell(column), options_.mark)) : 0;
}

int64_t Fields::ValueOf(const std::string& column, const absl::StatusOr<int64_t>& parsed) {
  if (!parsed.ok()) Fail(column, parsed.status().message());
  return parsed.value_or(0);
}

google::protobuf::Timestamp Fields::Time(const std::string& column) {
  const absl::StatusOr<absl::Time> time = ParseInstant(Cell(column));
  if (time.ok()) return ToProto(*time);
  // A spreadsheet's other ways to write a day that leave no doubt which number is the month.
  for (const char* format : {"%E4Y/%m/%d", "%d %b %E4Y", "%d-%b-%E4Y", "%b %d, %E4Y"}) {
    absl::Time day;
    if (absl::ParseTime(format, Cell(column), &day, nullptr) && !absl::StrContains(Cell(column), "infinite"))
      return ToProto(day);
  }
  Fail(column, "could be misread; write year-month-day, as in 2030-01-31 (in UTC) or 2030-01-31T18:00+09:00");
  return {};
}

void Fields::Require(const std::string& column) {
  if (!Has(column)) Fail(column, "has no value");
}

void Fields::Fail(const std::string& column, absl::string_view what) {
  constexpr size_t kMostShown = 60;
  const absl::string_view cell = Cell(column);
  const std::string shown =
      absl::StrCat(" \"", cell.substr(0, kMostShown), cell.size() > kMostShown ? "...\"" : "\"");
  status_.Update(absl::InvalidArgumentError(absl::StrCat(column, cell.empty() ? "" : shown, " ", what)));
}

}  // namespace entitled::cli
