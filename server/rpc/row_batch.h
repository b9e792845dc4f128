#pragma once

#include <array>
#include <functional>
#include <vector>

#include "server/engine/engine.h"
#include "server/rpc/call.h"

namespace entitled::rpc {

// What became of one row: an outcome, or why it is REJECTED.
using RowOutcome = absl::StatusOr<v1::Outcome>;

// A call that carries many rows, such as events or grants. Each is an operation of its own, so that the
// writers can share them out and one refusal spares the rest.
struct RowBatch {
  // For each row, what it is likely to change.
  std::vector<std::array<Digest, 3>> keys;
  // Runs a row's rule. It may answer OUTCOME_UNSPECIFIED unless it `is_alone`, to be run again in a batch of
  // its own.
  std::function<RowOutcome(rules::Books&, size_t row, bool is_alone)> run;
  // Answers the call. It is not called if any row could not be run: then the call fails.
  std::function<void(const std::vector<RowOutcome>&)> reply;
};

void SubmitRows(engine::Engine& engine, Call& call, RowBatch batch);

// Fills in a list of results, each with an `outcome` and a `reason`.
template <typename Result>
void AddResults(const std::vector<RowOutcome>& outcomes,
                google::protobuf::RepeatedPtrField<Result>& results) {
  for (const RowOutcome& outcome : outcomes) {
    Result& result = *results.Add();
    result.set_outcome(outcome.value_or(v1::REJECTED));
    if (!outcome.ok()) result.set_reason(std::string(outcome.status().message()));
  }
}

}  // namespace entitled::rpc
