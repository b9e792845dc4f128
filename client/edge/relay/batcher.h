#pragma once

#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "client/client.h"

namespace entitled::edge {

// Sends all the events that have gathered in one call, since a call costs more than a signature.
// There is no timer: a lone event goes at once. Thread-safe.
class Batcher {
 public:
  explicit Batcher(Client client) : client_(std::move(client)) {}

  // As IngestEvent. The event is only borrowed.
  absl::StatusOr<v1::Outcome> Ingest(v1::StoreEvent& event);

 private:
  struct Waiter;
  using Batch = std::vector<Waiter*>;

  // Gives each waiter its outcome.
  void Send(const Batch& batch) const;
  // If a call is due, has one of the waiting threads make it. Unlocks.
  void StartCall(std::unique_lock<std::mutex>& lock);

  const Client client_;
  std::mutex mutex_;
  std::deque<Waiter*> waiting_;
  int calls_ = 0;
};

}  // namespace entitled::edge
