#pragma once

#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "client/client.h"

namespace entitled::edge {

// Makes one call at a time, with all the events that have gathered, since a call costs more than a signature.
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
  // Ends a call, and has the thread that has waited longest make the next.
  void PassOn();

  const Client client_;
  std::mutex mutex_;
  std::deque<Waiter*> waiting_;
  bool calling_ = false;
};

}  // namespace entitled::edge
