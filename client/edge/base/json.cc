#include "client/edge/base/json.h"

#include <simdjson.h>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "client/edge/base/errors.h"

namespace entitled::edge {

struct Json::Node {
  std::shared_ptr<const simdjson::dom::parser> owner;
  simdjson::dom::element element;
};

Json::Json(Node node) {
  if (!node.element.is_null()) node_ = std::make_shared<const Node>(std::move(node));
}

absl::StatusOr<Json> Json::Parse(absl::string_view text, absl::string_view what) {
  absl::ConsumePrefix(&text, "\xEF\xBB\xBF");
  if (text.empty()) return Malformed(what, " is empty");
  auto parser = std::make_shared<simdjson::dom::parser>();
  simdjson::dom::element root;
  simdjson::error_code error = parser->allocate(text.size(), kMaxDepth);
  if (error == simdjson::SUCCESS) error = parser->parse(text.data(), text.size()).get(root);
  if (error == simdjson::DEPTH_ERROR)
    return Malformed(what, " has ", kMaxDepth, " or more levels of nesting");
  if (error != simdjson::SUCCESS || !root.is_object())
    return Malformed(what, " is not a JSON object in UTF-8");
  return Json(Node{std::move(parser), root});
}

Json Json::operator[](absl::string_view key) const {
  simdjson::dom::element member;
  if (!present() || node_->element.at_key({key.data(), key.size()}).get(member) != simdjson::SUCCESS)
    return {};
  return Json(Node{node_->owner, member});
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  if (!present()) return items;
  if (simdjson::dom::array array; node_->element.get(array) == simdjson::SUCCESS) {
    for (const simdjson::dom::element item : array) items.push_back(Json(Node{node_->owner, item}));
  } else if (simdjson::dom::object object; node_->element.get(object) == simdjson::SUCCESS) {
    for (const auto member : object) items.push_back(Json(Node{node_->owner, member.value}));
  }
  return items;
}

bool Json::is_true() const {
  bool value = false;
  return present() && node_->element.get(value) == simdjson::SUCCESS && value;
}

absl::string_view Json::text() const {
  std::string_view value;
  if (!present() || node_->element.get(value) != simdjson::SUCCESS) return "";
  return {value.data(), value.size()};
}

std::optional<int64_t> Json::integer() const {
  int64_t value = 0;
  if (present() && (node_->element.get(value) == simdjson::SUCCESS || absl::SimpleAtoi(text(), &value))) {
    return value;
  }
  return std::nullopt;
}

std::optional<absl::Time> Json::time() const {
  if (const std::optional<int64_t> milliseconds = integer()) return absl::FromUnixMillis(*milliseconds);
  // Apple types its dates as numbers, which may have a fraction.
  if (double value = 0; present() && node_->element.get(value) == simdjson::SUCCESS) {
    return absl::UnixEpoch() + absl::Milliseconds(value);
  }
  if (absl::Time time; absl::ParseTime(absl::RFC3339_full, text(), &time, nullptr)) return time;
  return std::nullopt;
}

std::string Json::Dump() const { return present() ? simdjson::minify(node_->element) : "null"; }

}  // namespace entitled::edge
