#pragma once

#include <string>
#include <vector>

namespace entitled::storage {

// A part of a migration that is done, and recorded, on its own. CONTRIBUTING.md says how to write one.
struct MigrationStep {
  int format = 0;  // The format that its migration leads to.
  std::string name;
  std::string sql;

  enum class Phase {
    kPrepare,  // The older release still serves.
    kSwitch,   // Records the new format, which stops every older replica.
    kFinish,   // No replica writes.
  };
  Phase phase = Phase::kPrepare;

  // If the step is a CREATE INDEX CONCURRENTLY, which can't be in a transaction: the index's name.
  std::string concurrent_index;
};

// Cuts each migration at its lines "-- step: NAME". The switch is the step named stop_older_replicas, or the
// whole of a migration that has no steps. The first migration makes format 1.
std::vector<MigrationStep> SplitIntoSteps(const std::vector<const char*>& migrations);

// Cuts SQL after each line that ends with a semicolon, except in comments and between $$.
std::vector<std::string> SplitIntoStatements(const std::string& sql);

}  // namespace entitled::storage
