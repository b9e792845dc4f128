#pragma once

#include <gtest/gtest.h>

#include <string>

namespace entitled::test {

// A program of this build, such as "entitled".
std::string BinaryPath(const std::string& name);

// A file of the source tree, such as "examples/catalog.json".
std::string SourcePath(const std::string& relative);

// A new private folder, removed with all that it holds.
class TempFolder {
 public:
  explicit TempFolder(const std::string& parent = testing::TempDir());
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::string& path() const { return path_; }
  std::string Path(const std::string& name) const { return path_ + "/" + name; }

  // Creates or replaces a file in one step, and returns its path.
  std::string Write(const std::string& name, const std::string& content) const;
  std::string Read(const std::string& name) const;

 private:
  std::string path_;
};

}  // namespace entitled::test
