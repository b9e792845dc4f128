#include "storage/postgres/migration_steps.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace entitled::storage {

std::vector<MigrationStep> SplitIntoSteps(const std::vector<const char*>& migrations) {
  using Phase = MigrationStep::Phase;
  std::vector<MigrationStep> steps;
  int format = 0;
  for (const char* migration : migrations) {
    ++format;
    const std::vector<std::string> parts = absl::StrSplit(absl::StrCat("\n", migration), "\n-- step: ");
    if (parts.size() == 1) steps.push_back({format, "all", migration, Phase::kSwitch});
    Phase phase = Phase::kPrepare;
    // What comes before the first step is the file's own comment.
    for (size_t i = 1; i < parts.size(); ++i) {
      const std::pair<std::string, std::string> name_and_sql =
          absl::StrSplit(parts[i], absl::MaxSplits('\n', 1));
      MigrationStep& step =
          steps.emplace_back(MigrationStep{format, name_and_sql.first, name_and_sql.second, phase});
      if (step.name == "stop_older_replicas") {
        step.phase = Phase::kSwitch;
        phase = Phase::kFinish;
      }
      for (absl::string_view line : absl::StrSplit(step.sql, '\n')) {
        if (absl::ConsumePrefix(&line, "CREATE INDEX CONCURRENTLY ") ||
            absl::ConsumePrefix(&line, "CREATE UNIQUE INDEX CONCURRENTLY ")) {
          step.concurrent_index = std::string(line.substr(0, line.find(' ')));
        }
      }
    }
  }
  return steps;
}

std::vector<std::string> SplitIntoStatements(const std::string& sql) {
  std::vector<std::string> statements(1);
  bool in_body = false;
  for (const absl::string_view line : absl::StrSplit(sql, '\n', absl::SkipWhitespace())) {
    if (absl::StartsWith(line, "--")) continue;
    absl::StrAppend(&statements.back(), line, "\n");
    for (size_t at = line.find("$$"); at != absl::string_view::npos; at = line.find("$$", at + 2))
      in_body = !in_body;
    if (!in_body && absl::EndsWith(line, ";")) statements.emplace_back();
  }
  if (statements.back().empty()) statements.pop_back();
  return statements;
}

}  // namespace entitled::storage
