#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace entitled::storage {

// An open file or folder.
class Descriptor {
 public:
  // `flags` as for open(2). A file that this creates is private to us.
  static absl::StatusOr<Descriptor> Open(const std::string& path, int flags) {
    Descriptor opened;
    opened.number_ = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (opened.number_ < 0) return absl::ErrnoToStatus(errno, absl::StrCat("cannot open ", path));
    return opened;
  }

  Descriptor() = default;
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }

 private:
  int number_ = -1;
};

}  // namespace entitled::storage
