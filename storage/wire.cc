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
  std::array<uint32_t, 5> header = {1, 0, type_->oid, static_cast<uint32_t>(count_), 1};
  for (uint32_t& word : header) word = BigEndian(word);
  bytes_.resize(used_);
  std::memcpy(bytes_.data(), header.data(), kHeaderBytes);
  return {type_->array_oid, std::move(bytes_)};
}

std::optional<Parameter> ArrayWriter::CommonValue() const {
  if (!has_values_) return std::nullopt;
  const absl::string_view array(bytes_.data(), used_);
  const absl::string_view first = ArrayReader(array).Next();
  const absl::string_view elements = array.substr(kHeaderBytes);
  const size_t step = 4 + first.size();
  if (elements.size() != step * count_ || elements.substr(step) != elements.substr(0, elements.size() - step))
    return std::nullopt;
  return Parameter{type_->oid, std::string(first)};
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
