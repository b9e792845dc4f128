#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "client/cli/input_file.h"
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
  std::optional<double> fraction() const { return file_.fraction(); }

 private:
  EventReader(InputFile file, v1::Environment environment)
      : file_(std::move(file)), environment_(environment) {}

  // Fills text_, keeping at most one byte past the limit. False at the end.
  bool ReadLine();

  InputFile file_;
  v1::Environment environment_;
  std::string text_;
  int64_t number_ = 0;
  bool after_return_ = false;
};

}  // namespace entitled::cli
