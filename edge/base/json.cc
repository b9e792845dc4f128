#include "edge/base/json.h"

#include <simdjson.h>

#include <algorithm>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "edge/base/errors.h"

namespace entitled::edge {
namespace {

using Parser = simdjson::dom::parser;

std::unique_ptr<Parser> NewParser(size_t capacity) {
  auto parser = std::make_unique<Parser>();
  if (parser->allocate(capacity, Json::kMaxDepth) != simdjson::SUCCESS) throw std::bad_alloc();
  return parser;
}

// A parser reserves about fifteen times the size of its text, which takes longer than parsing it. So a few
// of the usual size are kept.
std::shared_ptr<Parser> ParserFor(size_t size) {
  constexpr size_t kUsualBytes = size_t{32} << 10;
  constexpr size_t kMaxSpares = 32;
  static std::mutex mutex;
  static auto* const spares = new std::vector<std::unique_ptr<Parser>>;
  if (size > kUsualBytes) return NewParser(size);

  const auto put_back = [](Parser* used) {
    std::unique_ptr<Parser> parser(used);
    const std::lock_guard lock(mutex);
    if (spares->size() < kMaxSpares) spares->push_back(std::move(parser));
  };
  const std::lock_guard lock(mutex);
  if (spares->empty()) spares->push_back(NewParser(kUsualBytes));
  Parser* parser = spares->back().release();
  spares->pop_back();
  return {parser, put_back};
}

}  // namespace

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
  std::shared_ptr<Parser> parser = ParserFor(text.size());
  simdjson::dom::element root;
  const simdjson::error_code error = parser->parse(text.data(), text.size()).get(root);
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

std::string Json::Dump(std::initializer_list<std::string_view> without) const {
  simdjson::dom::object object;
  if (!present()) return "null";
  if (std::empty(without) || node_->element.get(object) != simdjson::SUCCESS)
    return simdjson::minify(node_->element);
  std::vector<std::string> members;
  for (const auto member : object) {
    if (std::find(without.begin(), without.end(), member.key) != without.end()) continue;
    // Under a key that would need escapes, which no store uses, everything is kept.
    const bool descend =
        member.value.is_object() && std::all_of(member.key.begin(), member.key.end(), absl::ascii_isalnum);
    members.push_back(descend ? absl::StrCat("\"", std::string(member.key),
                                             "\":", Json(Node{node_->owner, member.value}).Dump(without))
                              : simdjson::minify(member));
  }
  return absl::StrCat("{", absl::StrJoin(members, ","), "}");
}

}  // namespace entitled::edge
