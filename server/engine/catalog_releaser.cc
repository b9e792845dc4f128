#include "server/engine/catalog_releaser.h"

#include <utility>

#include "absl/time/clock.h"
#include "server/rules/catalog/catalog_check.h"

namespace entitled::engine {
namespace {

// Gives the replica that applied a catalog time to release alone.
constexpr absl::Duration kReleaseDelay = absl::Seconds(2);

}  // namespace

void CatalogReleaser::Apply(const Requester* requester, const v1::Catalog& catalog, rules::CatalogEdit edit,
                            CatalogDone done) {
  if (absl::Status status = rules::CheckCatalog(catalog); !status.ok()) return done(status);
  ++releases_running_;
  CatalogDone finish = [this, done = std::move(done)](absl::StatusOr<CatalogResult> result) {
    --releases_running_;
    done(std::move(result));
  };
  Operation* step = NewStep(
      requester, [&catalog, edit](rules::Books& books) { return rules::EditCatalog(books, catalog, edit); },
      [=, this](const absl::StatusOr<int64_t>& version) {
        if (!version.ok()) return finish(version.status());
        if (edit == rules::CatalogEdit::kValidateOnly) return finish(CatalogResult{*version});
        Release(requester, *version, {}, finish);
      });
  step->alone = true;
  step->bytes = catalog.ByteSizeLong();
  writes_.Submit(step);
}

void CatalogReleaser::Release(const Requester* requester, int64_t version, rules::ReleaseProgress progress,
                              CatalogDone done) {
  if (progress.done) {
    released_version_ = version;
    return done(CatalogResult{version, progress.released});
  }
  Operation* step = NewStep(
      requester,
      [progress](rules::Books& books) -> absl::StatusOr<rules::ReleaseProgress> {
        return rules::ReleaseParked(books, progress);
      },
      [=, this, done = std::move(done)](const absl::StatusOr<rules::ReleaseProgress>& next) {
        next.ok() ? Release(requester, version, *next, done) : done(next.status());
      });
  step->alone = true;
  writes_.Submit(step);
}

void CatalogReleaser::FinishReleases(int64_t catalog_version) {
  if (seen_version_ >= 0 && seen_version_ != catalog_version)
    next_release_time_ = absl::Now() + kReleaseDelay;
  seen_version_ = catalog_version;
  if (absl::Now() < next_release_time_ || catalog_version == released_version_ || releases_running_ > 0)
    return;
  ++releases_running_;
  Release(nullptr, catalog_version, {},
          [this](const absl::StatusOr<CatalogResult>& /*result*/) { --releases_running_; });
}

}  // namespace entitled::engine
