#include "common/files.h"

#include <array>
#include <cerrno>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "google/protobuf/util/json_util.h"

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
  if (json.substr(0, 4).find('\0') != absl::string_view::npos) {
    return absl::InvalidArgumentError("it is UTF-16 or binary; save it as UTF-8");
  }
  google::protobuf::util::JsonParseOptions options;
  options.case_insensitive_enum_parsing = true;
  const auto status =
      google::protobuf::util::JsonStringToMessage({json.data(), json.size()}, &message, options);
  if (status.ok()) return absl::OkStatus();
  // A syntax error goes on over further lines, with the text around it and a caret.
  std::pair<std::string, std::string> parts =
      absl::StrSplit(status.message().ToString(), absl::MaxSplits('\n', 1));
  auto& [fault, excerpt] = parts;
  if (excerpt.empty()) return absl::InvalidArgumentError(fault);
  excerpt.pop_back();
  absl::RemoveExtraAsciiWhitespace(&excerpt);
  return absl::InvalidArgumentError(absl::StrCat(fault, " It is not whole JSON near `", excerpt, "`"));
}

absl::Status ReadJsonFile(const std::string& path, google::protobuf::Message& message) {
  ASSIGN_OR_RETURN(const std::string json, ReadFile(path));
  const absl::Status status = ParseJson(json, message);
  return status.ok() ? status : absl::InvalidArgumentError(absl::StrCat(path, ": ", status.message()));
}

}  // namespace entitled
