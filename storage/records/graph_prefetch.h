#pragma once

#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "storage/records/rows.h"

namespace entitled::storage {

// Loads rows that lead to each other, such as a chain of merged accounts.
//
// Each load shows only the next link. Running the rules again after every load would take quadratic time, so
// this remembers how far it has come, and the rules run again only once it has reached the end.
class GraphPrefetch {
 public:
  // Looks up the rows of one key, and returns the keys that they lead to.
  using Neighbours = std::function<std::vector<Digest>(Rows&, Digest)>;

  GraphPrefetch(Digest start, Neighbours neighbours)
      : neighbours_(std::move(neighbours)), seen_{start}, pending_{start} {}

  // Goes as far as the loaded rows allow, and asks for the next ones.
  void Advance(Rows& rows) {
    std::vector<Digest> blocked;
    while (!pending_.empty()) {
      const Digest key = pending_.back();
      pending_.pop_back();
      const int64_t misses = rows.misses();
      for (const Digest next : neighbours_(rows, key)) {
        if (seen_.insert(next).second) pending_.push_back(next);
      }
      if (rows.misses() > misses) blocked.push_back(key);
    }
    pending_ = std::move(blocked);
  }

 private:
  Neighbours neighbours_;
  std::set<Digest> seen_;
  std::vector<Digest> pending_;
};

}  // namespace entitled::storage
