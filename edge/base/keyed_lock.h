#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/time/time.h"
#include "edge/base/errors.h"

namespace entitled::edge {

// Lets one thread at a time work on each key. Thread-safe.
class KeyedLock {
 public:
  // Returns what `work` does, or UNAVAILABLE if the key stays taken for all of `patience`.
  template <typename Work>
  auto Run(const std::string& key, absl::Duration patience, const Work& work) -> decltype(work()) {
    std::unique_lock lock(mutex_);
    if (!released_.wait_for(lock, absl::ToChronoMilliseconds(patience),
                            [&] { return taken_.insert(key).second; })) {
      return StoreUnavailable("an earlier call about this purchase has not ended");
    }
    lock.unlock();
    const absl::Cleanup release = [&] {
      lock.lock();
      taken_.erase(key);
      released_.notify_all();
    };
    return work();
  }

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::set<std::string> taken_;
};

}  // namespace entitled::edge
