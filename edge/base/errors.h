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

// For a receipt that was good once, and is too old to prove anything.
template <typename... Text>
absl::Status ReceiptExpired(const Text&... text) {
  return Error(absl::StatusCode::kFailedPrecondition, "RECEIPT_EXPIRED", text...);
}

inline bool IsReceiptExpired(const absl::Status& status) { return ReasonOf(status) == "RECEIPT_EXPIRED"; }

// Whether the input is at fault, so that trying it again cannot help.
inline bool IsRefusal(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsUnauthenticated(status) ||
         absl::IsPermissionDenied(status) || IsReceiptExpired(status);
}

}  // namespace entitled::edge
