#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace entitled {

// Says why Protobuf refuses `json` as a message of the prototype's type, for whoever wrote the text: where
// its syntax breaks, or which field is wrong and what that field takes.
std::string ExplainBadJson(absl::string_view json, const google::protobuf::Message& prototype);

// Protobuf's own JSON parser, with the options that all our files are read with. False if it refuses the
// text.
bool TryParseJson(absl::string_view json, google::protobuf::Message& message);

}  // namespace entitled
