#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "server/engine/batcher.h"
#include "server/rules/catalog/catalog_edits.h"

namespace entitled::engine {

struct CatalogResult {
  int64_t version = 0;
  int64_t released = 0;
};
using CatalogDone = std::function<void(absl::StatusOr<CatalogResult>)>;

// Applies catalogs, and then releases the purchases that were parked for want of them, a page at a time.
class CatalogReleaser {
 public:
  explicit CatalogReleaser(Batcher& writes) : writes_(writes) {}

  // `catalog` must outlive the call of `done`. Thread-safe.
  void Apply(const Requester* requester, const v1::Catalog& catalog, rules::CatalogEdit edit,
             CatalogDone done);

  // Call it often, from one thread, with the database's catalog version. The replica that applied a catalog
  // may have died before it had released everything, so each replica goes through the parked purchases once.
  void FinishReleases(int64_t catalog_version);

 private:
  void Release(const Requester* requester, int64_t version, rules::ReleaseProgress progress,
               CatalogDone done);

  Batcher& writes_;
  std::atomic<int64_t> released_version_ = 0;  // Nothing stays parked for want of this catalog.
  std::atomic<int> releases_running_ = 0;
  int64_t seen_version_ = -1;
  absl::Time next_release_time_ = absl::InfinitePast();
};

}  // namespace entitled::engine
