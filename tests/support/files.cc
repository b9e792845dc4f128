#include "tests/support/files.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "common/files.h"
#include "tests/support/matchers.h"

namespace entitled::test {

std::string BinaryPath(const std::string& name) {
  return std::filesystem::absolute(std::filesystem::path(ENTITLED_BIN_DIR) / name);
}

std::string SourcePath(const std::string& relative) {
  return std::filesystem::absolute(std::filesystem::path(ENTITLED_SOURCE_DIR) / relative);
}

TempFolder::TempFolder(const std::string& parent) : path_(std::filesystem::path(parent) / "entitled-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) Must(absl::ErrnoToStatus(errno, path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::Write(const std::string& name, const std::string& content) const {
  std::string path = Path(name);
  std::ofstream(path + ".new", std::ios::binary) << content;
  std::filesystem::rename(path + ".new", path);
  return path;
}

std::string TempFolder::Read(const std::string& name) const { return Must(ReadFile(Path(name))); }

}  // namespace entitled::test
