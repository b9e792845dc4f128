#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

// Reads values as databases and spreadsheets write them. An error goes on from the quoted value, as in
// `"12.5" is not a whole number`.
namespace entitled::cli {

// What stands between a number's whole part and its fraction. The other mark then groups thousands.
enum class DecimalMark : char { kUnknown = 0, kPoint = '.', kComma = ',' };

// "-1234", "1 234", "1,234,567", "1234.00" or "(30)". With an unknown mark, "1,234" and "1.234" are refused.
absl::StatusOr<int64_t> ParseWholeCell(absl::string_view text, DecimalMark mark);

// The same with up to six decimals, in millionths.
absl::StatusOr<int64_t> ParseMoneyCell(absl::string_view text, DecimalMark mark);

// Empty, or how a database writes that there is no value.
bool IsNullCell(absl::string_view text);

// As in 7.65612E+16. A hexadecimal id such as 7656e16 is not.
bool IsScientific(absl::string_view text);

// It looks as if a program took it for a number or failed to compute it: 1001.0, 1,001, '1001 or #N/A.
bool LooksRewritten(absl::string_view id);

// The label of a row that adds up the others.
bool IsTotalLabel(absl::string_view text);

// Spreadsheets keep 15 digits of a number, and write zeros for the rest. One such id proves nothing, but a
// file in which all the long ids end so has lost their digits.
class RoundedIds {
 public:
  void Add(absl::string_view id);
  bool all_rounded() const { return !exact_seen_ && rounded_ >= kEnough; }

 private:
  static constexpr int64_t kEnough = 5;

  std::string last_;
  int64_t rounded_ = 0;
  bool exact_seen_ = false;
};

}  // namespace entitled::cli
