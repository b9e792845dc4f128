#pragma once

#include <array>
#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace entitled::cli {

// Keeps the rows of an import in temporary files, and finds those that have the same key. The files have no
// names, so they go when the program does. Call Add for each row, then MarkRepeats, then Next.
class Spool {
 public:
  enum class State : int64_t {
    kGood,
    // Its content is the reason.
    kBad,
    // An earlier row, on other_line, has the same key and content.
    kRepeat,
    // The row on other_line has the same key and other content. Both rows are marked.
    kConflict,
  };

  struct Row {
    int64_t line = 0;
    State state = State::kGood;
    int64_t other_line = 0;
    std::string content;
  };

  // A row with an empty key is compared with no other.
  absl::Status Add(const Row& row, const std::string& key);

  absl::Status MarkRepeats();

  // The rows in the order in which they were added, and then nothing.
  absl::StatusOr<std::optional<Row>> Next();

  int64_t size() const { return size_; }

 private:
  absl::Status MarkRepeatsIn(std::fstream& keys);
  Row ReadAt(int64_t offset);
  void Mark(int64_t offset, Row row, State state, int64_t other_line);

  std::fstream rows_;
  int64_t end_offset_ = 0;
  int64_t size_ = 0;
  int64_t taken_ = 0;
  // Each key with its row's offset. The key's hash picks the file, so equal keys meet in one file, and only
  // that file's keys need be in memory at a time.
  std::array<std::fstream, 256> keys_;
};

}  // namespace entitled::cli
