#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace entitled::storage {

// Takes a URL or keyword string as libpq does, and adds timeouts and the demand for a primary wherever it
// says nothing. The result is a URL without spaces, which SOCI passes on unharmed.
absl::StatusOr<std::string> ConnectionString(const std::string& url);

}  // namespace entitled::storage
