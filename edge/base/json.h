#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace entitled::edge {

// A read-only JSON value, parsed by simdjson. nlohmann::json, which the JWT library needs and which writes
// our few request bodies, would take over half as long to parse a webhook as everything else about it takes.
//
// The stores treat every field as optional, so nothing here fails: what is missing,
// null or of another type reads as absent. Cheap to copy, and each value keeps its whole document alive.
class Json {
 public:
  static constexpr size_t kMaxDepth = 32;

  Json() = default;

  // Parses an object. The error calls it `what`, and never quotes it.
  static absl::StatusOr<Json> Parse(absl::string_view text, absl::string_view what);

  Json operator[](absl::string_view key) const;
  // An array's elements or an object's values.
  std::vector<Json> items() const;

  bool present() const { return node_ != nullptr; }
  bool is_true() const;
  absl::string_view text() const;
  std::string string() const { return std::string(text()); }
  // Also from a string, which is how Google writes 64-bit numbers.
  std::optional<int64_t> integer() const;
  // From Unix milliseconds or RFC 3339.
  std::optional<absl::Time> time() const;

  // As compact JSON. Members with the given names are left out, in this object and the objects within it.
  std::string Dump(std::initializer_list<std::string_view> without = {}) const;

 private:
  struct Node;

  explicit Json(Node node);

  std::shared_ptr<const Node> node_;
};

}  // namespace entitled::edge
