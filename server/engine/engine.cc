#include "server/engine/engine.h"

#include <glog/logging.h>

#include <future>

#include "absl/time/clock.h"
#include "common/limits.h"
#include "server/rules/catalog/catalog_check.h"

namespace entitled::engine {
namespace {

constexpr int kFullBatches = 8;

// Two can overlap one's commit with the other's work. A third only makes the batches smaller.
constexpr int kWriters = 2;

}  // namespace

Engine::Engine(const std::string& database_url)
    : database_url_(database_url),
      metrics_(std::make_shared<Metrics>(SessionFor("entitled"))),
      writes_({.name = "write",
               .access = Access::kWrite,
               .threads = kWriters,
               .batch_weight = 512,
               .most_queued_weight = kFullBatches * limits::kBatch + 512,
               .most_queued_bulk_bytes = size_t{kFullBatches} * limits::kMessageBytes},
              SessionFor(storage::kWriterApplicationName), *metrics_, catalogs_),
      reads_({.name = "read", .threads = 2, .batch_weight = 512, .most_queued_weight = 4096},
             SessionFor("entitled"), *metrics_, catalogs_),
      lookups_({.name = "lookup", .threads = 2}, SessionFor("entitled"), *metrics_, catalogs_),
      feed_({.name = "feed", .batch_weight = 8}, SessionFor("entitled"), *metrics_, catalogs_),
      audits_({.name = "audit", .access = Access::kSnapshotRead}, SessionFor("entitled"), *metrics_,
              catalogs_),
      watcher_([this](const std::stop_token& stop) { Watch(stop); }) {}

void Engine::Stop() {
  watcher_ = {};
  // Ends the waits on a database that is not answering.
  database_is_up_ = false;
  for (Batcher* batcher : {&audits_, &feed_, &lookups_, &reads_, &writes_}) batcher->Stop();
}

storage::SessionOptions Engine::SessionFor(const char* application_name) const {
  return {.url = database_url_, .application_name = application_name, .database_is_up = &database_is_up_};
}

void Engine::ApplyCatalog(const Requester* requester, const v1::Catalog& catalog, rules::CatalogEdit edit,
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

absl::Status Engine::CheckStoredCatalog() {
  const auto checked = std::make_shared<std::promise<absl::Status>>();
  lookups_.Submit(NewStep(
      nullptr, [](rules::Books& books) -> absl::StatusOr<int64_t> { return books.catalog().version(); },
      [checked](const absl::StatusOr<int64_t>& version) { checked->set_value(version.status()); }));
  return checked->get_future().get();
}

void Engine::Release(const Requester* requester, int64_t version, rules::ReleaseProgress progress,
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

// The replica that applied a catalog may have died before it had released everything, so each one checks.
void Engine::FinishReleases(int64_t catalog_version) {
  if (catalog_version == released_version_ || releases_running_ > 0) return;
  ++releases_running_;
  Release(nullptr, catalog_version, {},
          [this](const absl::StatusOr<CatalogResult>& /*result*/) { --releases_running_; });
}

void Engine::Watch(const std::stop_token& stop) {
  // Gives the replica that applied a catalog time to release alone.
  constexpr absl::Duration kReleaseDelay = absl::Seconds(2);
  storage::Repository store({.url = database_url_, .patience = absl::Seconds(2)});
  int64_t version = -1;
  absl::Time release_time = absl::InfinitePast();
  while (!stop.stop_requested()) {
    const bool was_connected = store.session().connected();
    storage::WorkingSet rows;
    const absl::Status status = store.Load(rows);
    if (!status.ok() && was_connected && !store.session().connected()) continue;
    if (database_is_up_.exchange(status.ok()) != status.ok()) {
      LOG(WARNING) << (status.ok() ? "the database is back" : "the database is away: ") << status.message();
    }
    metrics_->SetDatabaseUp(status.ok());
    if (status.ok()) {
      if (version >= 0 && version != rows.head.catalog_version) release_time = absl::Now() + kReleaseDelay;
      version = rows.head.catalog_version;
      if (absl::Now() >= release_time) FinishReleases(version);
    }
    absl::SleepFor(absl::Milliseconds(100));
  }
}

}  // namespace entitled::engine
