#include "server/engine/newcomers.h"

#include <algorithm>

#include "absl/hash/hash.h"

namespace entitled::engine {
namespace {

// A smaller batch shows that the database has time to look.
constexpr int64_t kLeastIds = 16;
// A right guess saves about a tenth of a batch, and a wrong one wastes up to all of it.
constexpr int64_t kBatchesOfEvidence = 16;
// Where more than one in this many were met before, others are likely to be repeats too.
constexpr int64_t kIdsPerRepeat = 16;

}  // namespace

void Newcomers::ForEachKind(storage::WorkingSet& rows, auto visit) {
  visit(rows.known_events, new_events_);
  visit(rows.purchases, new_purchases_);
  visit(rows.requests, new_requests_);
}

bool Newcomers::MetBefore(uint64_t hash) {
  std::atomic<uint16_t>& slot = met_[hash % met_.size()];
  const auto mark = static_cast<uint16_t>(hash >> 48);
  const bool met = slot.load(std::memory_order_relaxed) == mark;
  slot.store(mark, std::memory_order_relaxed);
  return met;
}

void Newcomers::Presume(storage::WorkingSet& rows) {
  ForEachKind(rows, [&](auto& shelf, const std::atomic<int64_t>& new_in_a_row) {
    auto& ids = shelf.wanted_to_add();
    const auto repeats =
        static_cast<int64_t>(std::erase_if(ids, [&](const auto& id) { return MetBefore(absl::HashOf(id)); }));
    const int64_t count = std::ssize(ids);
    if (count >= std::max(kLeastIds, repeats * kIdsPerRepeat) && new_in_a_row >= count * kBatchesOfEvidence)
      shelf.PresumeAbsent();
  });
}

void Newcomers::Learn(storage::WorkingSet& rows) {
  ForEachKind(rows, [](auto& shelf, std::atomic<int64_t>& new_in_a_row) {
    const auto& ids = shelf.wanted_to_add();
    if (std::ranges::any_of(ids, [&](const auto& id) { return shelf.Stored(id) != nullptr; })) {
      new_in_a_row = 0;
    } else {
      new_in_a_row += std::ssize(ids);
    }
  });
}

bool Newcomers::Presumed(const storage::WorkingSet& rows) {
  return !rows.known_events.presumed_absent().empty() || !rows.purchases.presumed_absent().empty() ||
         !rows.requests.presumed_absent().empty();
}

bool Newcomers::AddsAllPresumed(const storage::WorkingSet& rows) {
  const auto adds = [](const auto& shelf, const auto& ids) {
    return std::ranges::all_of(ids, [&](const auto& id) { return shelf.Peek(id) != nullptr; });
  };
  return adds(rows.events, rows.known_events.presumed_absent()) &&
         adds(rows.purchases, rows.purchases.presumed_absent()) &&
         adds(rows.requests, rows.requests.presumed_absent());
}

void Newcomers::Doubt() { new_events_ = new_purchases_ = new_requests_ = 0; }

}  // namespace entitled::engine
