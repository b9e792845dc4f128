#include "edge/base/cached.h"

#include <gtest/gtest.h>

namespace entitled::edge {
namespace {

TEST(Caching, OnlyASlowFailureIsSharedWithThoseWhoComeJustAfterIt) {
  Cached<int> cached;
  int fetches = 0;
  for (const int milliseconds : {0, 0, 1100, 0, 0}) {
    const absl::StatusOr<int> value = cached.Get([&]() -> absl::StatusOr<Expiring<int>> {
      ++fetches;
      absl::SleepFor(absl::Milliseconds(milliseconds));
      return absl::UnavailableError("away");
    });
    EXPECT_EQ(value.status(), absl::UnavailableError("away"));
  }
  EXPECT_EQ(fetches, 3);
}

}  // namespace
}  // namespace entitled::edge
