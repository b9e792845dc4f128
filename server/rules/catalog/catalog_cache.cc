#include "server/rules/catalog/catalog_cache.h"

#include <glog/logging.h>

#include <algorithm>

#include "common/status.h"
#include "server/rules/catalog/stored_catalog.h"

namespace entitled::rules {
namespace {

// A batch that began before a catalog edit still needs the version before it.
constexpr size_t kWholeVersions = 2;
// Excerpts get one part of the memory in this many.
constexpr size_t kExcerptShare = 4;
// Roughly what a tree node and the allocator add to each cached thing.
constexpr size_t kProductOverheadBytes = 96;
constexpr size_t kExcerptOverheadBytes = 1024;

size_t HashOfName(const std::string& name) { return std::hash<std::string>()(name); }

}  // namespace

std::shared_ptr<const Catalog> CatalogCache::Latest() const {
  const std::lock_guard lock(mutex_);
  return whole_.empty() ? nullptr : whole_.front().second;
}

std::shared_ptr<const Catalog> CatalogCache::FindWhole(const CatalogKey& key) const {
  const std::lock_guard lock(mutex_);
  return WholeAt(key);
}

std::shared_ptr<const Catalog> CatalogCache::FindExcerpt(const CatalogKey& key, const Names& names) {
  const std::lock_guard lock(mutex_);
  if (const auto found = excerpts_.find({key, names}); found != excerpts_.end()) return found->second;
  if (const auto found = indexes_.find(key); found != indexes_.end())
    return AddExcerpt(key, names, found->second);
  const std::shared_ptr<const Catalog> whole = WholeAt(key);
  return whole ? AddExcerpt(key, names, AddIndex(key, whole->content())) : nullptr;
}

absl::StatusOr<std::shared_ptr<const Catalog>> CatalogCache::ReadWhole(const CatalogKey& key,
                                                                       const std::string& json) {
  const std::lock_guard parsing(parsing_);
  if (auto found = FindWhole(key)) return found;
  ASSIGN_OR_RETURN(v1::Catalog content, ParseStoredCatalog(key.version, json));
  auto whole = std::make_shared<const Catalog>(key.version, std::move(content));
  const std::lock_guard lock(mutex_);
  whole_.emplace_front(key, whole);
  if (whole_.size() > kWholeVersions) whole_.pop_back();
  // Now, while it is parsed: another replica may post under it, and this one be asked about that later.
  if (!indexes_.contains(key)) AddIndex(key, whole->content());
  return whole;
}

absl::StatusOr<std::shared_ptr<const Catalog>> CatalogCache::ReadExcerpt(const CatalogKey& key,
                                                                         const Names& names,
                                                                         const std::string& json) {
  const std::lock_guard parsing(parsing_);
  if (auto found = FindExcerpt(key, names)) return found;
  ASSIGN_OR_RETURN(const v1::Catalog content, ParseStoredCatalog(key.version, json));
  const std::lock_guard lock(mutex_);
  return AddExcerpt(key, names, AddIndex(key, content));
}

size_t CatalogCache::bytes() const {
  const std::lock_guard lock(mutex_);
  return index_bytes_ + excerpt_bytes_;
}

std::shared_ptr<const Catalog> CatalogCache::WholeAt(const CatalogKey& key) const {
  const auto found = std::ranges::find_if(whole_, [&](const auto& whole) { return whole.first == key; });
  return found != whole_.end() ? found->second : nullptr;
}

const CatalogCache::Index& CatalogCache::AddIndex(const CatalogKey& key, const v1::Catalog& content) {
  // Versions share their products, so they are dropped together.
  if (index_bytes_ > most_bytes_ - most_bytes_ / kExcerptShare) {
    indexes_.clear();
    products_.clear();
    index_bytes_ = 0;
  }
  Index index;
  for (const v1::Product& product : content.products()) {
    const auto [kept, is_new] = products_.insert(product.SerializeAsString());
    if (is_new) index_bytes_ += kept->size() + kProductOverheadBytes;
    index.emplace_back(HashOfName(product.id()), &*kept);
    for (const std::string& store_id : product.store_ids()) index.emplace_back(HashOfName(store_id), &*kept);
  }
  std::ranges::sort(index, {}, &Index::value_type::first);
  index.shrink_to_fit();
  index_bytes_ += index.size() * sizeof(Index::value_type) + kProductOverheadBytes;
  return indexes_[key] = std::move(index);
}

std::shared_ptr<const Catalog> CatalogCache::AddExcerpt(const CatalogKey& key, const Names& names,
                                                        const Index& index) {
  // If two names have one hash, the excerpt only has a product too many.
  std::set<const std::string*> matches;
  for (const std::string& name : names) {
    const size_t hash = HashOfName(name);
    for (auto match = std::ranges::lower_bound(index, hash, {}, &Index::value_type::first);
         match != index.end() && match->first == hash; ++match)
      matches.insert(match->second);
  }
  v1::Catalog content;
  for (const std::string* product : matches) CHECK(content.add_products()->ParseFromString(*product));
  if (excerpt_bytes_ > most_bytes_ / kExcerptShare) {
    excerpts_.clear();
    excerpt_bytes_ = 0;
  }
  excerpt_bytes_ += content.SpaceUsedLong() + kExcerptOverheadBytes;
  return excerpts_[{key, names}] = std::make_shared<const Catalog>(key.version, std::move(content));
}

}  // namespace entitled::rules
