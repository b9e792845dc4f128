#pragma once

#include <concepts>
#include <stdexcept>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"

namespace entitled::test {

// Adds fields, given in Protobuf's text format, to a message.
inline void MergeText(const std::string& text, google::protobuf::Message& message) {
  if (!google::protobuf::TextFormat::MergeFromString(text, &message)) {
    throw std::invalid_argument(absl::StrCat("not a ", message.GetTypeName(), ": ", text));
  }
}

// Fields in text format, which turn into whichever request the call takes.
class Fields {
 public:
  template <typename... Values>
  explicit Fields(absl::string_view format, const Values&... values)
      : text_(absl::Substitute(format, values...)) {}

  template <std::derived_from<google::protobuf::Message> Message>
  operator Message() const {  // NOLINT(google-explicit-constructor)
    Message message;
    MergeText(text_, message);
    return message;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace entitled::test
