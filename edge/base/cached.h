#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/time/clock.h"
#include "common/status.h"

namespace entitled::edge {

template <typename Value>
struct Expiring {
  Value value;
  absl::Time expire_time;
};

// A value that is fetched on demand and kept until it expires. One thread fetches at a time, and those that
// waited for it share its result, a failure included. Thread-safe.
template <typename Value>
class Cached {
 public:
  // `fetch` returns absl::StatusOr<Expiring<Value>>.
  template <typename Fetch>
  absl::StatusOr<Value> Get(const Fetch& fetch) {
    const absl::Time now = absl::Now();
    if (const std::lock_guard lock(mutex_); kept_ && now < kept_->expire_time) return kept_->value;
    return Refresh(fetch, now);
  }

  // Fetches, unless a fetch has ended since `since`. Meanwhile Get goes on giving the value that is kept.
  template <typename Fetch>
  absl::StatusOr<Value> Refresh(const Fetch& fetch, absl::Time since) {
    const std::lock_guard fetching(fetch_mutex_);
    if (fetch_time_ < since) {
      const absl::Time start = absl::Now();
      absl::StatusOr<Expiring<Value>> fetched = fetch();
      fetch_status_ = fetched.status();
      const std::lock_guard lock(mutex_);
      fetch_time_ = absl::Now();
      if (fetched.ok()) {
        kept_ = *std::move(fetched);
      } else if (fetch_time_ - start > absl::Seconds(1)) {
        // Remember a slow failure for as long as it took. Otherwise each queued request would fetch again,
        // and wait for a timeout of its own.
        fetch_time_ += fetch_time_ - start;
      }
    }
    RETURN_IF_ERROR(fetch_status_);
    return kept_->value;
  }

 private:
  std::mutex fetch_mutex_;
  absl::Time fetch_time_ = absl::InfinitePast();
  absl::Status fetch_status_;

  std::mutex mutex_;
  std::optional<Expiring<Value>> kept_;  // Written under both mutexes.
};

}  // namespace entitled::edge
