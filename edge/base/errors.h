#pragma once

#include "common/status.h"

// The edge's errors. Their text goes to logs and to strangers, so it never quotes a payload, token or URL.
namespace entitled::edge {

template <typename... Text>
absl::Status Malformed(const Text&... text) {
  return Error(absl::StatusCode::kInvalidArgument, "MALFORMED", text...);
}

template <typename... Text>
absl::Status NotAuthentic(const Text&... text) {
  return Error(absl::StatusCode::kUnauthenticated, "NOT_AUTHENTIC", text...);
}

template <typename... Text>
absl::Status WrongApp(const Text&... text) {
  return Error(absl::StatusCode::kPermissionDenied, "WRONG_APP", text...);
}

template <typename... Text>
absl::Status StoreUnavailable(const Text&... text) {
  return Error(absl::StatusCode::kUnavailable, "STORE_UNAVAILABLE", text...);
}

// Whether the input is at fault, so that trying it again cannot help.
inline bool IsRefusal(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsUnauthenticated(status) ||
         absl::IsPermissionDenied(status);
}

}  // namespace entitled::edge
