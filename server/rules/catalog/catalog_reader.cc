#include "server/rules/catalog/catalog_reader.h"

#include "server/rules/catalog/stored_catalog.h"

namespace entitled::rules {
namespace {

// Each may be megabytes of text.
constexpr size_t kMostVersionsInLoad = 4;

const Catalog& OrEmpty(const std::shared_ptr<const Catalog>& catalog) {
  static const Catalog* const empty = new Catalog;
  return catalog ? *catalog : *empty;
}

}  // namespace

template <typename Row>
const Row* CatalogReader::FindRow(storage::Rows& rows, int64_t version) {
  const int64_t misses = rows.misses();
  const Row* row = rows.Find<Row>({version});
  if (row == nullptr && rows.misses() == misses) status_.Update(MissingCatalog(version));
  return row;
}

std::shared_ptr<const Catalog> CatalogReader::Get(storage::Rows& rows, int64_t version, auto find,
                                                  auto read) {
  if (version == 0 || !status_.ok()) return nullptr;
  if (!digests_.contains(version)) {
    const auto* stored = FindRow<CatalogDigest>(rows, version);
    if (stored == nullptr) return nullptr;
    digests_[version] = stored->digest;
  }
  const CatalogKey key{version, rows.head().catalog_revision, digests_[version]};
  if (std::shared_ptr<const Catalog> cached = find(key)) return cached;
  if (loading_.size() == kMostVersionsInLoad && rows.Peek<CatalogText>({version}) == nullptr) {
    // This version waits for a later load. Asking again for one that is on its way counts as the miss.
    rows.Prefetch<CatalogText>({*loading_.begin()});
    return nullptr;
  }
  const auto* text = FindRow<CatalogText>(rows, version);
  if (text == nullptr) {
    loading_.insert(version);
    return nullptr;
  }
  absl::StatusOr<std::shared_ptr<const Catalog>> parsed = read(key, text->content);
  status_.Update(parsed.status());
  return parsed.ok() ? *std::move(parsed) : nullptr;
}

const Catalog& CatalogReader::Current(storage::Rows& rows) {
  if (!current_ && status_.ok()) {
    current_ = Get(
        rows, rows.head().catalog_version, [&](const CatalogKey& key) { return cache_.FindWhole(key); },
        [&](const CatalogKey& key, const std::string& json) { return cache_.ReadWhole(key, json); });
    current_is_readable_ = status_.ok();
  }
  return OrEmpty(current_);
}

const Catalog& CatalogReader::Excerpt(storage::Rows& rows, int64_t version,
                                      const CatalogCache::Names& names) {
  if (version == 0) return OrEmpty(nullptr);
  std::shared_ptr<const Catalog>& excerpt = excerpts_[version][names];
  if (!excerpt) {
    excerpt = Get(
        rows, version, [&](const CatalogKey& key) { return cache_.FindExcerpt(key, names); },
        [&](const CatalogKey& key, const std::string& json) { return cache_.ReadExcerpt(key, names, json); });
  }
  return OrEmpty(excerpt);
}

const Catalog& CatalogReader::Guess() {
  if (!guess_) guess_ = cache_.Latest();
  return OrEmpty(guess_);
}

void CatalogReader::EndRun(storage::WorkingSet& rows) {
  rows.cache<CatalogText>().ForgetLoaded();
  loading_.clear();
}

void CatalogReader::EndBatch() {
  status_ = absl::OkStatus();
  guess_.reset();
  current_.reset();
  excerpts_.clear();
  loading_.clear();
}

}  // namespace entitled::rules
