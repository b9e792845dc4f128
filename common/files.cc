#include "common/files.h"

#include <array>
#include <cerrno>
#include <fstream>

#include "absl/strings/strip.h"
#include "common/json_errors.h"
#include "common/status.h"

namespace entitled {

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string content;
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    content.append(block.data(), static_cast<size_t>(file.gcount()));
  }
  if (!file.eof()) return absl::ErrnoToStatus(errno, absl::StrCat("cannot read ", path));
  return content;
}

absl::Status ParseJson(absl::string_view json, google::protobuf::Message& message) {
  json = absl::StripPrefix(json, "\xEF\xBB\xBF");
  if (TryParseJson(json, message)) return absl::OkStatus();
  return absl::InvalidArgumentError(ExplainBadJson(json, message));
}

absl::Status ReadJsonFile(const std::string& path, google::protobuf::Message& message) {
  ASSIGN_OR_RETURN(const std::string json, ReadFile(path));
  const absl::Status status = ParseJson(json, message);
  return status.ok() ? status : absl::InvalidArgumentError(absl::StrCat(path, ": ", status.message()));
}

}  // namespace entitled
