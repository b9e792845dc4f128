#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

namespace entitled::bench {

using Clock = std::chrono::steady_clock;

inline double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The calls that finished in one timed stretch.
struct Measurement {
  double seconds = 0;
  std::vector<float> latencies_ms;
  // Calls that got UNAVAILABLE and were sent again. A call's latency includes its repeats.
  int64_t repeats = 0;

  void Add(Clock::time_point start) {
    latencies_ms.push_back(static_cast<float>(SecondsSince(start) * 1000));
  }

  int64_t calls() const { return std::ssize(latencies_ms); }
  double CallsPerSecond() const { return static_cast<double>(calls()) / seconds; }

  double PercentileMs(size_t percent) const {
    if (latencies_ms.empty()) return 0;
    std::vector<float> sorted = latencies_ms;
    const size_t rank = sorted.size() * percent / 100;
    std::nth_element(sorted.begin(), sorted.begin() + static_cast<std::ptrdiff_t>(rank), sorted.end());
    return sorted[rank];
  }
};

}  // namespace entitled::bench
