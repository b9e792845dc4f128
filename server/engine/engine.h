#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "server/engine/batcher.h"
#include "server/rules/catalog/catalog_edits.h"

namespace entitled::engine {

// The queues in front of one database, and the watch on it. Each kind of work has its own queue and
// connections, so that none can hold up another.
class Engine {
 public:
  // The schema must be in place.
  explicit Engine(const std::string& database_url);
  ~Engine() { Stop(); }

  // Fails all work that has not started.
  void Stop();

  struct CatalogResult {
    int64_t version = 0;
    int64_t released = 0;
  };
  using CatalogDone = std::function<void(absl::StatusOr<CatalogResult>)>;
  // Checks and applies a catalog, and then releases what waited for it. `catalog` must outlive the call of
  // `done`.
  void ApplyCatalog(const Requester* requester, const v1::Catalog& catalog, rules::CatalogEdit edit,
                    CatalogDone done);

  // Fails if the current catalog can't be read in full. It waits for the database.
  absl::Status CheckStoredCatalog();

  bool database_is_up() const { return database_is_up_; }
  const std::shared_ptr<Metrics>& metrics() const { return metrics_; }

  Batcher& writes() { return writes_; }
  Batcher& reads() { return reads_; }  // Those on a game's hot path.
  Batcher& lookups() { return lookups_; }
  Batcher& feed() { return feed_; }
  Batcher& audits() { return audits_; }

 private:
  storage::SessionOptions SessionFor(const char* application_name) const;
  void Release(const Requester* requester, int64_t version, rules::ReleaseProgress progress,
               CatalogDone done);
  void Watch(const std::stop_token& stop);
  void FinishReleases(int64_t catalog_version);

  const std::string database_url_;
  std::atomic<bool> database_is_up_ = true;
  std::atomic<int64_t> released_version_ = 0;  // Nothing stays parked for want of this catalog.
  std::atomic<int> releases_running_ = 0;
  const std::shared_ptr<Metrics> metrics_;
  rules::CatalogCache catalogs_;
  Batcher writes_;
  Batcher reads_;
  Batcher lookups_;
  Batcher feed_;
  Batcher audits_;
  std::jthread watcher_;
};

}  // namespace entitled::engine
