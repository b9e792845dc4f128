#include "client/cli/csv/cells.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace entitled::cli {
namespace {

bool AllDigits(absl::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), absl::ascii_isdigit);
}

bool AllZeros(absl::string_view text) { return text.find_first_not_of('0') == absl::string_view::npos; }

// The digits of "1234567" or "1,234,567", or of India's "12,34,567". Nothing if it is not such a number.
std::optional<std::string> Ungrouped(absl::string_view text) {
  if (AllDigits(text)) return std::string(text);
  const size_t first = text.find_first_of(",.' ");
  if (first > 3 || text.front() == '0') return std::nullopt;
  const std::vector<absl::string_view> groups = absl::StrSplit(text, text[first]);
  for (size_t i = 0; i < groups.size(); ++i) {
    const bool may_be_two = text[first] == ',' && i + 1 < groups.size();
    const bool fits = i == 0 || groups[i].size() == 3 || (may_be_two && groups[i].size() == 2);
    if (!fits || !AllDigits(groups[i])) return std::nullopt;
  }
  return absl::StrJoin(groups, "");
}

struct Decimal {
  std::string whole;
  // Without its trailing zeros.
  std::string fraction;

  bool operator==(const Decimal&) const = default;
};

std::optional<Decimal> ReadDecimal(absl::string_view text, DecimalMark mark) {
  const size_t split = text.find(static_cast<char>(mark));
  const absl::string_view fraction = split == absl::string_view::npos ? "0" : text.substr(split + 1);
  const std::optional<std::string> whole = split == 0 ? "0" : Ungrouped(text.substr(0, split));
  if (!whole || !AllDigits(fraction)) return std::nullopt;
  return Decimal{*whole, std::string(fraction.substr(0, fraction.find_last_not_of('0') + 1))};
}

// The number times 10^places.
absl::StatusOr<int64_t> ParseScaled(absl::string_view cell, DecimalMark mark, size_t places) {
  // The minus sign, no-break spaces and apostrophe of other locales.
  const std::string plain =
      absl::StrReplaceAll(cell, {{"\u2212", "-"}, {"\u00A0", " "}, {"\u202F", " "}, {"\u2019", "'"}});
  absl::string_view text = absl::StripAsciiWhitespace(plain);
  const bool negative =
      absl::ConsumePrefix(&text, "-") ||
      (absl::EndsWith(text, ")") && absl::ConsumePrefix(&text, "(") && absl::ConsumeSuffix(&text, ")"));
  if (!negative) absl::ConsumePrefix(&text, "+");
  if (IsScientific(text)) {
    return absl::InvalidArgumentError("may have lost digits in a spreadsheet; export it with all its digits");
  }

  const auto with_point = mark == DecimalMark::kComma ? std::nullopt : ReadDecimal(text, DecimalMark::kPoint);
  const auto with_comma = mark == DecimalMark::kPoint ? std::nullopt : ReadDecimal(text, DecimalMark::kComma);
  if (with_point && with_comma && with_point != with_comma) {
    const bool has_comma = absl::StrContains(text, ',');
    const std::string& thousands = has_comma ? with_point->whole : with_comma->whole;
    return absl::InvalidArgumentError(absl::StrCat(
        "is ambiguous; if it means ", thousands, ", write it so or add --decimal ",
        has_comma ? "point" : "comma", ", and if not, --decimal ", has_comma ? "comma" : "point"));
  }
  std::optional<Decimal> number = with_point ? with_point : with_comma;
  if (!number) return absl::InvalidArgumentError("is not a number; write it in digits, with no unit");
  if (number->fraction.size() > places) {
    return absl::InvalidArgumentError(places == 0 ? "is not a whole number" : "has more than six decimals");
  }
  number->fraction.resize(places, '0');
  int64_t value = 0;
  if (!absl::SimpleAtoi(number->whole + number->fraction, &value))
    return absl::InvalidArgumentError("is too large");
  return negative ? -value : value;
}

}  // namespace

absl::StatusOr<int64_t> ParseWholeCell(absl::string_view text, DecimalMark mark) {
  // Nearly every cell is a few plain digits.
  if (int64_t value = 0; AllDigits(text) && absl::SimpleAtoi(text, &value)) return value;
  return ParseScaled(text, mark, 0);
}

absl::StatusOr<int64_t> ParseMoneyCell(absl::string_view text, DecimalMark mark) {
  return ParseScaled(text, mark, 6);
}

bool IsNullCell(absl::string_view text) { return text.empty() || text == "NULL" || text == "\\N"; }

bool IsScientific(absl::string_view text) {
  const size_t e = text.find_first_of("eE");
  if (e == absl::string_view::npos) return false;
  const absl::string_view mantissa = absl::StripPrefix(text.substr(0, e), "-");
  absl::string_view exponent = text.substr(e + 1);
  const bool has_plus = absl::ConsumePrefix(&exponent, "+");
  const size_t mark = mantissa.find_first_of(".,");
  if (!AllDigits(exponent) || !AllDigits(mantissa.substr(0, mark))) return false;
  return mark == absl::string_view::npos ? has_plus : AllDigits(mantissa.substr(mark + 1));
}

bool LooksRewritten(absl::string_view id) {
  for (const char* error : {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#ERROR!", "NaN"}) {
    if (id == error) return true;
  }
  if (absl::ConsumePrefix(&id, "'")) return AllDigits(id);
  const size_t mark = id.find_last_of(".,");
  if (mark == absl::string_view::npos) return false;
  const absl::string_view last = id.substr(mark + 1);
  if (AllDigits(id.substr(0, mark)) && !last.empty() && AllZeros(last)) return true;
  return Ungrouped(id).has_value();
}

bool IsTotalLabel(absl::string_view text) {
  const std::string label = absl::AsciiStrToLower(absl::StripSuffix(text, ":"));
  return label == "total" || label == "totals" || label == "grand total" || label == "sum";
}

void RoundedIds::Add(absl::string_view id) {
  constexpr size_t kDigitsKept = 15;
  if (exact_seen_ || id.size() <= kDigitsKept || id == last_ || !AllDigits(id)) return;
  last_ = std::string(id);
  exact_seen_ = !AllZeros(id.substr(kDigitsKept));
  ++rounded_;
}

}  // namespace entitled::cli
