#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "client/client.h"

namespace entitled::edge {

// Sends all the events that have gathered in one call, since a call costs more than verifying a webhook.
// There is no timer: a lone event goes at once. Thread-safe.
class Batcher {
 public:
  // Gets the event back, with what IngestEvent would answer. It must not block.
  using Done = std::function<void(const v1::StoreEvent&, const absl::StatusOr<v1::Outcome>&)>;

  explicit Batcher(Client client);

  void Ingest(v1::StoreEvent event, Done done);

 private:
  struct Waiter {
    v1::StoreEvent event;
    size_t bytes = 0;
    Done done;
  };

  bool IsCallDue() const;
  void Work(const std::stop_token& stop);
  void Send(std::vector<Waiter>& batch) const;

  const Client client_;
  std::mutex mutex_;
  std::condition_variable_any due_;
  std::deque<Waiter> waiting_;
  int calls_ = 0;
  int64_t latest_call_size_ = 0;
  std::vector<std::jthread> senders_;
};

}  // namespace entitled::edge
