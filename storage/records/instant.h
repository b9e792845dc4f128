#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <utility>

namespace entitled::storage {

// A time, to the microsecond. The default is "none", which sorts before every time.
struct Instant {
  int64_t unix_micros = std::numeric_limits<int64_t>::min();

  // After every time.
  static constexpr Instant Forever() { return {std::numeric_limits<int64_t>::max()}; }
  // The last time that a google.protobuf.Timestamp can hold.
  static constexpr Instant Latest() { return {253'402'300'799'999'999}; }

  explicit operator bool() const { return *this != Instant(); }
  auto operator<=>(const Instant&) const = default;

  template <typename State>
  friend State AbslHashValue(State state, const Instant& time) {
    return State::combine(std::move(state), time.unix_micros);
  }

  // Stops at Latest.
  Instant Plus(int64_t micros) const {
    return micros > Latest().unix_micros - unix_micros ? Latest() : Instant{unix_micros + micros};
  }
};

inline constexpr int64_t kSecondMicros = 1'000'000;
inline constexpr int64_t kHourMicros = 3600 * kSecondMicros;

}  // namespace entitled::storage
