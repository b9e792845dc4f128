#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "entitled/v1/event.pb.h"

namespace entitled::cli {

// Reads events from JSON Lines, in constant memory. It takes any line ends, and skips blank lines.
class EventReader {
 public:
  // Well above the largest event that the service takes.
  static constexpr size_t kLineBytes = size_t{1} << 20;

  struct Line {
    int64_t number = 0;
    absl::StatusOr<v1::StoreEvent> event;
  };

  // "-" is standard input. Events state their own environment, but with SANDBOX a production event is a bad
  // line.
  static absl::StatusOr<EventReader> Open(const std::string& path, v1::Environment environment);

  // Nothing at the end. A bad line is a Line with an error; only a failure to read is an error here.
  absl::StatusOr<std::optional<Line>> Next();

  // How much is read. Unknown for a pipe.
  std::optional<double> fraction() const;

 private:
  EventReader(std::string path, std::FILE* file, v1::Environment environment);

  // Fills text_, keeping at most one byte past the limit. False at the end.
  bool ReadLine();

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  v1::Environment environment_;
  std::string text_;
  int64_t number_ = 0;
  bool after_return_ = false;
};

}  // namespace entitled::cli
