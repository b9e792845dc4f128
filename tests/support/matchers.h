#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>

#include "common/status.h"

namespace absl {
template <typename T>
void PrintTo(const StatusOr<T>& result, std::ostream* out) {
  *out << (result.ok() ? testing::PrintToString(*result) : result.status().ToString());
}
}  // namespace absl

namespace entitled::test {

inline const absl::Status& StatusOf(const absl::Status& status) { return status; }
template <typename T>
const absl::Status& StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// These three match an absl::Status or an absl::StatusOr.
MATCHER(IsOk, "") { return StatusOf(arg).ok(); }

MATCHER_P(FailsWith, code, absl::StrCat("fails with ", absl::StatusCodeToString(code))) {
  return StatusOf(arg).code() == code;
}

MATCHER_P2(FailsWith, code, text,
           absl::StrCat("fails with ", absl::StatusCodeToString(code), " and says \"", text, "\"")) {
  return StatusOf(arg).code() == code && StatusOf(arg).message().find(text) != absl::string_view::npos;
}

// For steps that a test depends on. A failure throws, which ends the test and fails it with the status.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}
template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

}  // namespace entitled::test
