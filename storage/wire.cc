#include "storage/wire.h"

#include "absl/strings/str_cat.h"

namespace entitled::storage {
namespace {

void OpenElement(std::string& literal) {
  if (literal.empty()) {
    literal.push_back('{');
  } else {
    literal.back() = ',';
  }
}

}  // namespace

Parameter ArrayWriter::Finish() && {
  // Dimensions, flags, element type, length and first index.
  size_t offset = 0;
  for (const size_t word : {size_t{1}, size_t{0}, size_t{type_->oid}, count_, size_t{1}}) {
    Patch(offset, word);
    offset += 4;
  }
  return {type_->array_oid, std::move(bytes_)};
}

absl::string_view ArrayReader::Next() {
  const auto length = ReadBigEndian<uint32_t>(rest_.data());
  const absl::string_view element = rest_.substr(4, length == ArrayWriter::kNullLength ? 0 : length);
  rest_.remove_prefix(4 + element.size());
  return element;
}

void AddToLiteral(std::string& literal, absl::string_view text) {
  OpenElement(literal);
  literal.push_back('"');
  for (const char character : text) {
    if (character == '"' || character == '\\') literal.push_back('\\');
    literal.push_back(character);
  }
  literal.append("\"}");
}

void AddToLiteral(std::string& literal, const Digest& digest) {
  OpenElement(literal);
  absl::StrAppend(&literal, digest.Hex(), "}");
}

void AddToLiteral(std::string& literal, int64_t number) {
  OpenElement(literal);
  absl::StrAppend(&literal, number, "}");
}

}  // namespace entitled::storage
