#include "storage/postgres/wire.h"

namespace entitled::storage {

void ArrayWriter::Begin() {
  Extend(kHeaderBytes);
  for (size_t i = 0; i < count_; ++i) Write(Extend(4), kNullLength);
}

void ArrayWriter::WriteHeader(size_t offset, uint32_t element_oid, size_t count) {
  // Dimensions, flags, element type, length and first index.
  for (const uint32_t word : {1U, 0U, element_oid, static_cast<uint32_t>(count), 1U}) {
    Write(offset, word);
    offset += 4;
  }
}

Parameter ArrayWriter::Finish() && {
  // A domain's oid differs between databases, so PostgreSQL compares an element type only if it is built in.
  constexpr uint32_t kInferredOid = 0;
  if (!has_values()) Begin();
  WriteHeader(0, of_lists_ ? kInferredOid : type_->oid, count_);
  bytes_.resize(used_);
  return {of_lists_ ? kInferredOid : type_->array_oid, std::move(bytes_)};
}

std::optional<Parameter> ArrayWriter::CommonValue() const {
  if (!has_values()) return std::nullopt;
  const absl::string_view first = ArrayReader(bytes()).Next();
  const absl::string_view elements = bytes().substr(kHeaderBytes);
  const size_t step = 4 + first.size();
  if (elements.size() != step * count_ || elements.substr(step) != elements.substr(0, elements.size() - step))
    return std::nullopt;
  return Parameter{of_lists_ ? type_->array_oid : type_->oid, std::string(first)};
}

absl::string_view ArrayReader::Next() {
  const auto length = ReadBigEndian<uint32_t>(rest_.data());
  const absl::string_view element = rest_.substr(4, length == ArrayWriter::kNullLength ? 0 : length);
  rest_.remove_prefix(4 + element.size());
  return element;
}

}  // namespace entitled::storage
