#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace entitled::cli {

// A file that the user named, open for reading. Its errors are INVALID_ARGUMENT.
class InputFile {
 public:
  // "-" is standard input.
  static absl::StatusOr<InputFile> Open(const std::string& path);

  std::FILE* get() const { return file_.get(); }

  // An error if a read has failed.
  absl::Status status() const;

  // How much is read. Unknown for a pipe.
  std::optional<double> fraction() const;

 private:
  InputFile(std::string path, std::FILE* file);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace entitled::cli
