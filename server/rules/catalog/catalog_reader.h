#pragma once

#include <map>
#include <memory>
#include <set>
#include <utility>

#include "absl/status/status.h"
#include "server/rules/catalog/catalog_cache.h"

namespace entitled::rules {

// Gets catalogs for one thread's batches: from the shared cache, or else by asking for their rows.
//
// A catalog that is not loaded yet looks empty, and counts as a miss. So does one that can't be read, except
// that it sets status() instead, and then the batch must fail.
class CatalogReader {
 public:
  explicit CatalogReader(CatalogCache& cache) : cache_(cache) {}

  // What these three return stays valid until EndBatch.
  const Catalog& Current(storage::Rows& rows);
  const Catalog& Excerpt(storage::Rows& rows, int64_t version, const CatalogCache::Names& names);
  // What is most likely current, for a run that only finds out what to load.
  const Catalog& Guess();

  const absl::Status& status() const { return status_; }
  // Whether the current version could be read in the last batch, as far as is known.
  bool current_is_readable() const { return current_is_readable_; }

  // Call after a run that is to be repeated. Frees the stored content that has been parsed.
  void EndRun(storage::WorkingSet& rows);
  void EndBatch();
  // Call on a new connection, since the database may have been restored from a backup.
  void ForgetVersions() { digests_.clear(); }

 private:
  // `find(key)` looks in the cache, and `read(key, json)` adds to it. Null if it can't be had.
  std::shared_ptr<const Catalog> Get(storage::Rows& rows, int64_t version, auto find, auto read);
  template <typename Row>
  const Row* FindRow(storage::Rows& rows, int64_t version);

  CatalogCache& cache_;
  std::map<int64_t, Digest> digests_;  // By version.
  bool current_is_readable_ = true;

  // Of the batch under way. It holds on to what it uses, whatever the cache drops.
  absl::Status status_;
  std::shared_ptr<const Catalog> guess_;
  std::shared_ptr<const Catalog> current_;
  std::map<int64_t, std::map<CatalogCache::Names, std::shared_ptr<const Catalog>>> excerpts_;
  std::set<int64_t> loading_;  // The versions whose content this run has missed.
};

}  // namespace entitled::rules
