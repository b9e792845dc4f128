#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>

#include "absl/time/time.h"

namespace entitled::rpc {

// Bounds the memory of batch requests, from before their first byte is read until they are answered. A queue
// can't: gRPC gathers any number of whole requests before it shows one. Thread-safe.
class UploadBudget {
 public:
  // Calls `then` once, now or from a later call of any method: with true when the request may be read, or
  // with false to refuse it.
  void Begin(std::function<void(bool)> then);

  // For a request that was allowed: it has been read, or has failed; and later, it has been freed.
  void EndRead(size_t bytes);
  void Release(size_t bytes);

 private:
  struct Waiter {
    std::function<void(bool)> then;
    absl::Time since;
  };

  void Dispatch(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  size_t held_bytes_ = 0;
  size_t reading_ = 0;
  std::deque<Waiter> waiting_;
};

}  // namespace entitled::rpc
