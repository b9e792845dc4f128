#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message.h"

namespace entitled {

// The whole file, or an error that names it and the cause.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Parses a message's JSON form, which may start with a byte order mark. Unknown fields are errors, and the
// case of enum values is ignored.
absl::Status ParseJson(absl::string_view json, google::protobuf::Message& message);

// The same for a file. The error names the file.
absl::Status ReadJsonFile(const std::string& path, google::protobuf::Message& message);

}  // namespace entitled
