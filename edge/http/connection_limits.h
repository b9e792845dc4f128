#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "absl/time/time.h"

namespace entitled::edge {

// A real notification is under half of this. Only a few requests at a time may have a larger body.
inline constexpr size_t kSmallBodyBytes = size_t{64} << 10;

// Bounds the open connections and the memory of their bodies, without letting strangers lock the stores out.
//
// A request can't be authenticated until it has arrived, and behind a load balancer all come from one
// address. What tells a store from a stranger who only holds a connection is that the store sends its request
// promptly. So each connection is protected for a short time. After that it is evicted if a newer one needs
// its place. Thread-safe.
class ConnectionLimits {
 private:
  struct Entry {
    int socket = -1;
    std::map<std::string, int>::iterator peer;
    absl::Time protected_until;
    bool has_large_body = false;
    bool evicted = false;
  };

 public:
  // One connection's place.
  using Slot = std::list<Entry>::iterator;

  enum class Phase {
    // It has sent nothing yet, or has had its last answer.
    kSilent,
    // It is sending a request, reading an answer, or between requests.
    kActive,
    // The edge is working on its request. It is never evicted.
    kHandling,
  };

  explicit ConnectionLimits(int max_connections) : max_connections_(max_connections) {}

  // Finds a place for a new connection from the address `peer`. At the limit it blocks until a connection has
  // ended or can be evicted, and gives up if that takes too long. Eviction shuts the socket down, which fails
  // whatever its owner waits for. Call it from one thread.
  std::optional<Slot> Admit(int socket, const std::string& peer, Phase phase);

  // Starts the phase's protection anew. False if the connection has been evicted.
  bool Enter(Slot slot, Phase phase);

  // Whether the connection's request may have a body over kSmallBodyBytes. That holds until EndRequest.
  bool AllowLargeBody(Slot slot);
  void EndRequest(Slot slot);

  // Call it before the socket is closed.
  void Release(Slot slot);

 private:
  // Of the address with the most connections, the one whose protection ends first. Null if there is none.
  Entry* NextToEvict(bool with_large_body);
  void Evict(Entry& entry);
  void DropLargeBody(Entry& entry);

  const int max_connections_;
  std::mutex mutex_;
  std::condition_variable released_;
  std::list<Entry> entries_;
  std::map<std::string, int> connections_by_peer_;
  int large_bodies_ = 0;
  // Evicted connections that have not been released yet.
  int closing_ = 0;
  // When Admit last gave up.
  absl::Time refusal_time_ = absl::InfinitePast();
};

}  // namespace entitled::edge
