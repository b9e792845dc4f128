#include "edge/http/connection_limits.h"

#include <sys/socket.h>

#include <algorithm>
#include <utility>

#include "absl/time/clock.h"
#include "edge/base/metrics.h"

namespace entitled::edge {
namespace {

// Parsing a body can take fifteen times its size.
constexpr int kMaxLargeBodies = 8;
// After this a new connection takes the place of any that is not being handled, or is turned away.
constexpr absl::Duration kLongestWaitForRoom = absl::Seconds(2);
// How soon Admit notices that a connection has changed its phase.
constexpr absl::Duration kRecheckTime = absl::Milliseconds(20);

absl::Time ProtectionEnd(ConnectionLimits::Phase phase) {
  if (phase == ConnectionLimits::Phase::kHandling) return absl::InfiniteFuture();
  // A client's first bytes follow its connection at once. A TLS handshake and a notification take about four
  // round trips more.
  return absl::Now() +
         (phase == ConnectionLimits::Phase::kSilent ? absl::Milliseconds(100) : absl::Seconds(1));
}

}  // namespace

std::optional<ConnectionLimits::Slot> ConnectionLimits::Admit(int socket, const std::string& peer,
                                                              Phase phase) {
  std::unique_lock lock(mutex_);
  const absl::Time deadline = absl::Now() + kLongestWaitForRoom;
  while (std::ssize(entries_) >= max_connections_) {
    const absl::Time now = absl::Now();
    if (closing_ == 0) {
      Entry* const victim = NextToEvict(/*with_large_body=*/false);
      // A connection that queued behind one that was turned away has waited already.
      if (victim == nullptr && (now >= deadline || now < refusal_time_ + kRecheckTime)) {
        refusal_time_ = now;
        return std::nullopt;
      }
      if (victim != nullptr && now >= std::min(victim->protected_until, deadline)) Evict(*victim);
    }
    released_.wait_for(lock, absl::ToChronoMilliseconds(kRecheckTime));
  }
  const auto counted = connections_by_peer_.try_emplace(peer, 0).first;
  ++counted->second;
  return entries_.insert(entries_.end(), {socket, counted, ProtectionEnd(phase)});
}

bool ConnectionLimits::Enter(Slot slot, Phase phase) {
  const absl::Time end = ProtectionEnd(phase);
  const std::lock_guard lock(mutex_);
  slot->protected_until = end;
  return !slot->evicted;
}

bool ConnectionLimits::AllowLargeBody(Slot slot) {
  const std::lock_guard lock(mutex_);
  if (slot->has_large_body || slot->evicted) return slot->has_large_body;
  if (large_bodies_ >= kMaxLargeBodies) {
    Entry* const victim = NextToEvict(/*with_large_body=*/true);
    if (victim == nullptr || victim->protected_until > absl::Now()) return false;
    Evict(*victim);
  }
  ++large_bodies_;
  slot->has_large_body = true;
  return true;
}

void ConnectionLimits::EndRequest(Slot slot) {
  const std::lock_guard lock(mutex_);
  DropLargeBody(*slot);
}

void ConnectionLimits::Release(Slot slot) {
  const std::lock_guard lock(mutex_);
  DropLargeBody(*slot);
  if (slot->evicted) --closing_;
  if (--slot->peer->second == 0) connections_by_peer_.erase(slot->peer);
  entries_.erase(slot);
  released_.notify_one();
}

ConnectionLimits::Entry* ConnectionLimits::NextToEvict(bool with_large_body) {
  const auto rank = [](const Entry& entry) { return std::pair(-entry.peer->second, entry.protected_until); };
  Entry* next = nullptr;
  for (Entry& entry : entries_) {
    if (entry.evicted || entry.protected_until == absl::InfiniteFuture()) continue;
    if (with_large_body && !entry.has_large_body) continue;
    if (next == nullptr || rank(entry) < rank(*next)) next = &entry;
  }
  return next;
}

void ConnectionLimits::Evict(Entry& entry) {
  shutdown(entry.socket, SHUT_RDWR);
  entry.evicted = true;
  ++closing_;
  DropLargeBody(entry);
  metrics::CountEvictedConnection();
}

void ConnectionLimits::DropLargeBody(Entry& entry) {
  if (std::exchange(entry.has_large_body, false)) --large_bodies_;
}

}  // namespace entitled::edge
