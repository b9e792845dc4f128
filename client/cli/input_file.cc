#include "client/cli/input_file.h"

#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"

namespace entitled::cli {
namespace {

absl::Status CannotRead(const std::string& path) {
  return absl::InvalidArgumentError(absl::StrCat("cannot read ", path, ": ", std::strerror(errno)));
}

}  // namespace

InputFile::InputFile(std::string path, std::FILE* file) : path_(std::move(path)), file_(file, std::fclose) {}

absl::StatusOr<InputFile> InputFile::Open(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return CannotRead(path);
  return InputFile(path, file);
}

absl::Status InputFile::status() const {
  return std::ferror(get()) == 0 ? absl::OkStatus() : CannotRead(path_);
}

std::optional<double> InputFile::fraction() const {
  struct stat file {};
  if (fstat(fileno(get()), &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0) return std::nullopt;
  return static_cast<double>(std::ftell(get())) / static_cast<double>(file.st_size);
}

}  // namespace entitled::cli
