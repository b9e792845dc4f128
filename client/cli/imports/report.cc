#include "client/cli/imports/report.h"

#include "absl/strings/str_format.h"
#include "client/cli/session.h"

namespace entitled::cli {

void ImportReport::Accept(v1::Outcome outcome, const Tally& tally) {
  ++(outcome == v1::APPLIED ? applied_ : duplicate_);
  if (tally.sums.empty()) return;
  Total& total = totals_[tally.currency];
  ++total.rows;
  total.sums.resize(tally.sums.size());
  for (size_t i = 0; i < tally.sums.size(); ++i) total.sums[i] += tally.sums[i];
}

void ImportReport::Reject(int64_t line, absl::string_view reason) {
  ++rejected_;
  progress_.Clear();
  Remark("line ", line, ": ", reason);
}

void ImportReport::Repeat(int64_t line, int64_t first_line) {
  ++duplicate_;
  progress_.Clear();
  Remark("line ", line, ": it repeats line ", first_line, ", and is not counted again");
}

void ImportReport::ShowProgress(int64_t line) {
  last_line_ = line;
  const int64_t done = applied_ + duplicate_ + rejected_;
  progress_.Show(static_cast<double>(done) / static_cast<double>(rows_),
                 absl::StrCat(dry_run_ ? "Checking: " : "Importing: ", done, " of ", rows_, " rows"));
}

std::vector<Row> ImportReport::TotalRows() const {
  std::vector<Row> rows;
  for (const auto& [currency, total] : totals_) {
    Row& row = rows.emplace_back(Row{{"currency", currency}, {"rows", absl::StrCat(total.rows)}});
    for (size_t i = 0; i < total.sums.size(); ++i)
      row.emplace_back(sum_names_[i], absl::StrFormat("%d", total.sums[i]));
  }
  return rows;
}

void ImportReport::PrintTotals(bool json) {
  progress_.Clear();
  if (json) {
    std::vector<std::string> totals;
    for (Row& row : TotalRows()) {
      for (auto& [title, value] : row) value = JsonString(value);
      totals.push_back(JsonObject(row));
    }
    Session::PrintJson(JsonObject({{"dry_run", dry_run_ ? "true" : "false"},
                                   {"applied", absl::StrCat(applied_)},
                                   {"duplicate", absl::StrCat(duplicate_)},
                                   {"rejected", absl::StrCat(rejected_)},
                                   {"totals", absl::StrCat("[", absl::StrJoin(totals, ","), "]")}}));
    return;
  }
  Table table;
  for (const Row& row : TotalRows()) table.Add(row);
  table.Flush();
  Say(applied_, dry_run_ ? " to apply, " : " applied, ", duplicate_, " duplicate, ", rejected_, " rejected",
      dry_run_ ? ". This was a dry run: nothing was changed." : "");
}

void ImportReport::SayStopped() {
  progress_.Clear();
  if (last_line_ == 0) return;
  Remark("Stopped after line ", last_line_, ". Running the same command again is harmless.");
}

}  // namespace entitled::cli
