#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "server/rules/books.h"
#include "tests/model/dice.h"
#include "tests/model/service.h"
#include "tests/rules/memory_tables.h"

namespace entitled::simulation {

// Runs the real rules as the engine does, on tables in memory and by a clock that the test sets. It throws if
// a batch ends in a contradiction, changes a row that no version guards, or takes too many rounds of loading.
class Simulator : public model::Service {
 public:
  enum class Loading {
    kWhatWasMissed,  // As the engine does.
    kRandomPart,     // Only some of what was missed, in each round.
    kEverything,     // Every row, before the first run.
  };

  explicit Simulator(Loading loading, uint64_t seed = 0) : loading_(loading), dice_(seed) {}

  void SetTime(absl::Time now) { tables_.head.database_time = {absl::ToUnixMicros(now)}; }

  // Runs the calls in order, in as few batches as their routes allow.
  std::vector<model::Answer> SendTogether(std::span<const model::Call> calls);
  model::Answer Send(const model::Call& call) override { return SendTogether({&call, 1})[0]; }
  int64_t WrittenOff(const std::string& account_id, const std::string& currency) override;

  // Visits the accounts that have something due, as the sweeper does.
  void Sweep();
  // What the audit of every account and purchase finds.
  std::vector<std::string> Audit();

  const MemoryTables& tables() const { return tables_; }

 private:
  void RunBatch(const std::function<void(rules::Books&)>& operations, bool saves);

  const Loading loading_;
  model::Dice dice_;
  MemoryTables tables_;
  rules::CatalogCache catalog_cache_;
  rules::CatalogReader catalogs_{catalog_cache_};
};

}  // namespace entitled::simulation
