#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "storage/records/working_set.h"

namespace entitled::engine {

// Spares a large batch the search for events, purchases and requests that are almost surely new. It is only a
// guess: if one is stored after all, its unique key fails the batch, which then runs again and looks.
// Thread-safe.
class Newcomers {
 public:
  // Call it before a batch's first load.
  void Presume(storage::WorkingSet& rows);
  // Call it once that load is done.
  void Learn(storage::WorkingSet& rows);
  // Whether the batch took any row for absent.
  static bool Presumed(const storage::WorkingSet& rows);
  // Unless it does, no unique key will test the guess, and its decisions must not stand.
  static bool AddsAllPresumed(const storage::WorkingSet& rows);
  // A batch that presumed has failed.
  void Doubt();

 private:
  void ForEachKind(storage::WorkingSet& rows, auto visit);
  bool MetBefore(uint64_t hash);

  // A few bits of each id that was lately asked for. Later ones overwrite them.
  std::vector<std::atomic<uint16_t>> met_ = std::vector<std::atomic<uint16_t>>(size_t{1} << 20);
  // How many ids in a row that were not met before have turned out new.
  std::atomic<int64_t> new_events_ = 0;
  std::atomic<int64_t> new_purchases_ = 0;
  std::atomic<int64_t> new_requests_ = 0;
};

}  // namespace entitled::engine
