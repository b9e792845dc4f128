#include "common/json_errors.h"

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/duration.pb.h"
#include "google/protobuf/timestamp.pb.h"
#include "google/protobuf/util/json_util.h"

namespace entitled {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using JsonValue = nlohmann::json;

// What is wrong, if anything is.
using Fault = std::optional<std::string>;

constexpr size_t kQuotedBytes = 40;

// The start of some text, without splitting a character.
std::string Shortened(absl::string_view text) {
  if (text.size() <= kQuotedBytes) return std::string(text);
  size_t end = kQuotedBytes;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
  return absl::StrCat(text.substr(0, end), "...");
}

std::string Quoted(const JsonValue& value) {
  if (value.is_array()) return "a list";
  return value.is_object() ? "an object" : Shortened(value.dump());
}

// Times and durations are messages to Protobuf, but are written as text.
bool TakesObject(const FieldDescriptor& field) {
  return field.message_type() != nullptr && field.message_type()->file()->package() != "google.protobuf";
}

std::string WhatItTakes(const FieldDescriptor& field) {
  if (field.message_type() == google::protobuf::Timestamp::descriptor()) {
    return R"(a date and time with a zone, such as "2030-01-31T18:00:00Z")";
  }
  if (field.message_type() == google::protobuf::Duration::descriptor()) {
    return R"(a number of seconds and an s, such as "86400s" for a day)";
  }
  switch (field.type()) {
    case FieldDescriptor::TYPE_MESSAGE:
      return "an object in { }";
    case FieldDescriptor::TYPE_STRING:
      return "text in double quotes";
    case FieldDescriptor::TYPE_BYTES:
      return "base64 in double quotes";
    case FieldDescriptor::TYPE_BOOL:
      return "true or false";
    case FieldDescriptor::TYPE_INT32:
      return "a whole number of up to 9 digits";
    case FieldDescriptor::TYPE_ENUM: {
      std::vector<std::string> names;
      // The first value of every enum means "not given".
      for (int i = 1; i < field.enum_type()->value_count(); ++i)
        names.push_back(field.enum_type()->value(i)->name());
      return "one of " + absl::StrJoin(names, ", ");
    }
    default:
      return "a whole number of up to 18 digits";
  }
}

// A name without what people vary by accident: "Product ID" and "product_id" both give "productid".
std::string LettersOf(const std::string& name) {
  std::string letters = absl::AsciiStrToLower(name);
  std::erase_if(letters, [](unsigned char c) { return !absl::ascii_isalnum(c); });
  return letters;
}

std::string UnknownField(const Descriptor& type, const std::string& key, const std::string& path) {
  const std::string fault =
      absl::StrCat(path.empty() ? "there is" : path + " has", " no field ", Quoted(JsonValue(key)));
  std::vector<std::string> names;
  for (int i = 0; i < type.field_count(); ++i) {
    const std::string& name = names.emplace_back(type.field(i)->name());
    if (LettersOf(name) == LettersOf(key)) return absl::StrCat(fault, "; write \"", name, "\"");
  }
  constexpr size_t kMostListed = 16;
  return names.size() > kMostListed
             ? absl::StrCat(fault, "; the API reference lists the fields of ", type.name())
             : absl::StrCat(fault, "; the fields are ", absl::StrJoin(names, ", "));
}

Fault FaultInObject(const JsonValue& object, const Message& prototype, const std::string& path);

// `value` is the field's value, or one item of it if the field is a list.
Fault FaultInValue(const JsonValue& value, const Message& parent, const FieldDescriptor& field,
                   const std::string& path) {
  if (value.is_null()) return std::nullopt;
  if (TakesObject(field) && value.is_object()) {
    return FaultInObject(
        value, *parent.GetReflection()->GetMessageFactory()->GetPrototype(field.message_type()), path);
  }
  if (field.type() == FieldDescriptor::TYPE_STRING && value.is_string()) return std::nullopt;
  // Protobuf judges the value by itself, so that its rules are not written a second time here.
  if (value.is_primitive() && TryParseJson(absl::StrCat("{\"", field.name(), "\":", value.dump(), "}"),
                                           *std::unique_ptr<Message>(parent.New()))) {
    return std::nullopt;
  }
  return absl::StrCat(path, " takes ", WhatItTakes(field), ", not ", Quoted(value));
}

Fault FaultInObject(const JsonValue& object, const Message& prototype, const std::string& path) {
  const Descriptor& type = *prototype.GetDescriptor();
  for (const auto& member : object.items()) {
    const FieldDescriptor* field = type.FindFieldByName(member.key());
    if (field == nullptr) field = type.FindFieldByCamelcaseName(member.key());
    if (field == nullptr) return UnknownField(type, member.key(), path);
    const std::string field_path = absl::StrCat(path, path.empty() ? "" : ".", member.key());
    if (!field->is_repeated() || !member.value().is_array()) {
      if (Fault fault = FaultInValue(member.value(), prototype, *field, field_path)) return fault;
      continue;
    }
    for (size_t i = 0; i < member.value().size(); ++i) {
      const std::string item_path = absl::StrCat(field_path, "[", i, "]");
      if (Fault fault = FaultInValue(member.value()[i], prototype, *field, item_path)) return fault;
    }
  }
  return std::nullopt;
}

// `read` is the text up to and including the byte at which it stopped being JSON.
std::string SyntaxAdvice(absl::string_view read) {
  if (absl::EndsWith(read, "/") || absl::EndsWith(read, "#")) return "JSON has no comments";
  // A character that is not UTF-8 may be noticed only at the byte after its first.
  const absl::string_view last = read.substr(read.size() - std::min<size_t>(read.size(), 2));
  if (!std::all_of(last.begin(), last.end(), absl::ascii_isascii)) {
    return "save it as UTF-8, with plain quotes and spaces";
  }
  constexpr size_t kExcerptBytes = 24;
  const absl::string_view excerpt = read.substr(read.size() - std::min(read.size(), kExcerptBytes));
  return absl::StrCat("check the values, commas, quotes and brackets in `",
                      absl::StripAsciiWhitespace(excerpt.substr(excerpt.rfind('\n', excerpt.size() - 2) + 1)),
                      "`");
}

// `position` counts bytes from 1.
std::string SyntaxFault(absl::string_view json, size_t position) {
  if (absl::StripAsciiWhitespace(json).empty()) return "it is empty";
  if (position > json.size()) return "its JSON stops short: a closing quote, ] or } is missing";
  const absl::string_view before = json.substr(0, std::max<size_t>(position, 1) - 1);
  const size_t line_start = before.rfind('\n') + 1;  // Zero on the first line.
  const bool one_line = !absl::StrContains(absl::StripAsciiWhitespace(json), '\n');
  const std::string line =
      one_line ? "" : absl::StrCat("line ", std::count(before.begin(), before.end(), '\n') + 1, ", ");
  return absl::StrCat("it is not valid JSON at ", line, "column ", before.size() - line_start + 1, ": ",
                      SyntaxAdvice(json.substr(0, position)));
}

}  // namespace

bool TryParseJson(absl::string_view json, Message& message) {
  google::protobuf::util::JsonParseOptions options;
  options.case_insensitive_enum_parsing = true;
  return google::protobuf::util::JsonStringToMessage({json.data(), json.size()}, &message, options).ok();
}

std::string ExplainBadJson(absl::string_view json, const Message& prototype) {
  if (json.substr(0, 4).find('\0') != absl::string_view::npos)
    return "it is UTF-16 or binary; save it as UTF-8";
  JsonValue root;
  try {
    root = JsonValue::parse(json.begin(), json.end());
  } catch (const JsonValue::parse_error& error) {
    return SyntaxFault(json, error.byte);
  } catch (const JsonValue::out_of_range&) {
    return "it holds a number that is too large for any field";
  }
  if (!root.is_object()) return absl::StrCat("it must be one object in { }, not ", Quoted(root));
  return FaultInObject(root, prototype, "").value_or("it gives a field twice, or a value of the wrong kind");
}

}  // namespace entitled
