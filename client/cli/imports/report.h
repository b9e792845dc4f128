#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/strings/string_view.h"
#include "client/cli/terminal.h"
#include "entitled/v1/event.pb.h"

namespace entitled::cli {

// What one row adds to the totals of its currency.
struct Tally {
  std::string currency;
  std::vector<int64_t> sums;
};

// Tells the user how a CSV import goes: its progress, each row that is left out, and the totals.
class ImportReport {
 public:
  ImportReport(int64_t rows, std::vector<std::string> sum_names, bool dry_run)
      : rows_(rows), sum_names_(std::move(sum_names)), dry_run_(dry_run) {}

  // A row that was APPLIED, or was a DUPLICATE of an earlier run's. Both count in the totals, so that every
  // run of one file gives the same totals.
  void Accept(v1::Outcome outcome, const Tally& tally);
  void Reject(int64_t line, absl::string_view reason);
  // A copy of an earlier row of the file.
  void Repeat(int64_t line, int64_t first_line);

  // Every row up to this line has been reported.
  void ShowProgress(int64_t line);

  void PrintTotals(bool json);
  void SayStopped();

  bool any_rejected() const { return rejected_ > 0; }

 private:
  // Millions of the largest amounts would overflow 64 bits.
  struct Total {
    int64_t rows = 0;
    std::vector<absl::int128> sums;
  };

  std::vector<Row> TotalRows() const;

  int64_t rows_;
  std::vector<std::string> sum_names_;
  bool dry_run_;
  ProgressBar progress_;
  int64_t last_line_ = 0;
  int64_t applied_ = 0;
  int64_t duplicate_ = 0;
  int64_t rejected_ = 0;
  std::map<std::string, Total> totals_;
};

}  // namespace entitled::cli
