#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/rules/catalog/catalog.h"

namespace entitled::rules {

// Names one content of a catalog, so that what is cached under it never goes stale. The version alone would
// not do: an erasure rewrites a version, and after a restore from backup its number can mean another catalog.
struct CatalogKey {
  int64_t version = 0;
  int64_t revision = 0;
  Digest digest;

  auto operator<=>(const CatalogKey&) const = default;
};

// The catalogs that a replica has parsed, in bounded memory. Thread-safe.
//
// Only the current version is needed whole. A transaction needs just its own product of the version under
// which it posted, so other versions are kept as serialized products, and a product that did not change is
// kept once.
class CatalogCache {
 public:
  using Names = std::vector<std::string>;

  explicit CatalogCache(size_t most_bytes = size_t{128} << 20) : most_bytes_(most_bytes) {}

  // The version that was last kept whole. Null if there is none.
  std::shared_ptr<const Catalog> Latest() const;

  // These two give null for a version that is not cached. An excerpt has the products whose id, or one of
  // whose store_ids, is among the names.
  std::shared_ptr<const Catalog> FindWhole(const CatalogKey& key) const;
  std::shared_ptr<const Catalog> FindExcerpt(const CatalogKey& key, const Names& names);

  // The same, given the version's stored content. They parse it unless another thread just has.
  absl::StatusOr<std::shared_ptr<const Catalog>> ReadWhole(const CatalogKey& key, const std::string& json);
  absl::StatusOr<std::shared_ptr<const Catalog>> ReadExcerpt(const CatalogKey& key, const Names& names,
                                                             const std::string& json);

  // About how much memory the serialized products and the excerpts take.
  size_t bytes() const;

 private:
  // A version's products by the hashes of their names, in order.
  using Index = std::vector<std::pair<size_t, const std::string*>>;

  // These three need mutex_.
  std::shared_ptr<const Catalog> WholeAt(const CatalogKey& key) const;
  const Index& AddIndex(const CatalogKey& key, const v1::Catalog& content);
  std::shared_ptr<const Catalog> AddExcerpt(const CatalogKey& key, const Names& names, const Index& index);

  const size_t most_bytes_;
  std::mutex parsing_;  // Taken before mutex_, which is never held during a parse.
  mutable std::mutex mutex_;
  std::deque<std::pair<CatalogKey, std::shared_ptr<const Catalog>>> whole_;  // Latest first.
  std::set<std::string> products_;
  std::map<CatalogKey, Index> indexes_;
  size_t index_bytes_ = 0;  // With products_.
  // Kept apart, so that the products that sell stay cached when the indexes are dropped.
  std::map<std::pair<CatalogKey, Names>, std::shared_ptr<const Catalog>> excerpts_;
  size_t excerpt_bytes_ = 0;
};

}  // namespace entitled::rules
