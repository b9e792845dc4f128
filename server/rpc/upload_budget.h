#pragma once

#include <cstddef>
#include <mutex>

#include "client/common/limits.h"

namespace entitled::rpc {

// Bounds the memory of batch requests, from before their first byte is read until they are answered. A queue
// can't: gRPC gathers any number of whole requests before it shows one. Thread-safe.
class UploadBudget {
 public:
  enum class Verdict { kRead, kWait, kRefuse };

  // A request's size is unknown until it has been read, so kRead sets the largest size aside. kWait means
  // that only requests that are still being read are in the way.
  Verdict Begin(bool may_wait) {
    const std::lock_guard lock(mutex_);
    if (reading_ < kMostReading && held_bytes_ + (reading_ + 1) * kLargest <= kBudget) {
      ++reading_;
      return Verdict::kRead;
    }
    if (!may_wait || held_bytes_ + kLargest > kBudget || waiting_ == kMostWaiting) return Verdict::kRefuse;
    ++waiting_;
    return Verdict::kWait;
  }

  void EndWait() {
    const std::lock_guard lock(mutex_);
    --waiting_;
  }

  void EndRead(size_t bytes) {
    const std::lock_guard lock(mutex_);
    --reading_;
    held_bytes_ += bytes;
  }

  void Release(size_t bytes) {
    const std::lock_guard lock(mutex_);
    held_bytes_ -= bytes;
  }

 private:
  static constexpr size_t kLargest = limits::kMessageBytes;
  static constexpr size_t kBudget = 8 * kLargest;
  // Parsing copies a request, and the allocator keeps what the bytes took for a while.
  static constexpr size_t kMostReading = 3;
  // Each holds one HTTP/2 window.
  static constexpr int kMostWaiting = 256;

  std::mutex mutex_;
  size_t held_bytes_ = 0;
  size_t reading_ = 0;
  int waiting_ = 0;
};

}  // namespace entitled::rpc
