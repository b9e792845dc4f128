#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace entitled {

// An error whose message is "REASON: text". The reason is stable, for programs; the text is for people.
template <typename... Text>
absl::Status Error(absl::StatusCode code, absl::string_view reason, const Text&... text) {
  return {code, absl::StrCat(reason, ": ", text...)};
}

// The stable reason of an error from the service, such as "INSUFFICIENT_FUNDS". Empty if it has none.
inline absl::string_view ReasonOf(const absl::Status& status) {
  const absl::string_view message = status.message();
  const size_t end = message.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
  return end != absl::string_view::npos && message[end] == ':' ? message.substr(0, end) : "";
}

}  // namespace entitled

#define ENTITLED_CONCAT_INNER(a, b) a##b
#define ENTITLED_CONCAT(a, b) ENTITLED_CONCAT_INNER(a, b)

#define RETURN_IF_ERROR(expression)                                         \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ASSIGN_OR_RETURN(target, expression) \
  ENTITLED_ASSIGN_OR_RETURN(ENTITLED_CONCAT(result_, __LINE__), target, expression)
#define ENTITLED_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                                 \
  if (!result.ok()) return result.status();                   \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
