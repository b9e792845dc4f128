#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace entitled::edge {

inline constexpr size_t kMaxHeadBytes = size_t{32} << 10;
inline constexpr size_t kMaxBodyBytes = size_t{1} << 20;

struct HttpAnswer {
  int status = 0;
  std::string text;
  bool keeps_connection = false;

  // As it goes on the wire.
  std::string Bytes() const;
};

// Reads one HTTP request from bytes as they come, within the limits above. It does no I/O.
class RequestReader {
 public:
  RequestReader();
  ~RequestReader();

  // Returns how many of the bytes it took: offer the rest again, with whatever follows them. It stops at the
  // end of the head, and at the end of the request.
  size_t Take(absl::string_view bytes);

  // Once it is set, the request can't be read.
  const std::optional<HttpAnswer>& refusal() const { return refusal_; }
  bool has_head() const;
  bool is_whole() const;

  // These need the head.
  absl::string_view method() const;
  absl::string_view path() const;
  absl::string_view authorization() const;
  bool awaits_continue() const;
  bool wants_another() const;
  // The Content-Length or, for a chunked body, the bytes that have come so far.
  size_t expected_body_bytes() const;

  absl::string_view body() const;

 private:
  struct Parser;

  const std::unique_ptr<Parser> parser_;
  size_t taken_ = 0;
  std::optional<HttpAnswer> refusal_;
};

}  // namespace entitled::edge
