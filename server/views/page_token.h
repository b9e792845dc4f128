#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "storage/records/keys.h"

namespace entitled::views {

// Where a list left off: the sort key of the last row, in whichever of these parts the list uses.
struct Position {
  int64_t number = 0;
  storage::Digest first;
  storage::Digest second;

  bool operator==(const Position&) const = default;
};

// A token only fits the `scope` that it was made for, which names the list and its filters.
std::string EncodePosition(const Position& position, absl::string_view scope);
std::optional<Position> DecodePosition(absl::string_view token, absl::string_view scope);

}  // namespace entitled::views
