#include <cstdlib>
#include <vector>

#include "absl/strings/str_split.h"
#include "storage/wire.h"

namespace {

// As PostgreSQL's manual describes an array literal whose elements are all quoted.
std::vector<std::string> ParseLiteral(const std::string& literal) {
  std::vector<std::string> elements;
  size_t at = 0;
  for (char opener = '{'; literal.at(at) == opener; opener = ',') {
    if (literal.at(++at) != '"') std::abort();
    std::string& element = elements.emplace_back();
    while (literal.at(++at) != '"') element.push_back(literal[at] == '\\' ? literal.at(++at) : literal[at]);
    ++at;
  }
  if (literal.substr(at) != "}") std::abort();
  return elements;
}

}  // namespace

// Any texts come back whole from an array literal and from a binary array, and no bytes upset the reader.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace storage = entitled::storage;
  const absl::string_view input(reinterpret_cast<const char*>(data), size);
  for (storage::ArrayReader reader(input); !reader.done();) reader.Next();

  const std::vector<std::string> texts = absl::StrSplit(input, absl::ByChar('\0'));
  std::string literal;
  storage::ArrayWriter writer(storage::kText);
  bool all_same = !texts[0].empty();
  for (const std::string& text : texts) {
    storage::AddToLiteral(literal, text);
    writer.Add(text);
    all_same = all_same && text == texts[0];
  }
  if (ParseLiteral(literal) != texts || writer.CommonValue().has_value() != all_same) std::abort();
  const storage::Parameter array = std::move(writer).Finish();
  std::vector<std::string> read;
  for (storage::ArrayReader reader(array.bytes); !reader.done();) read.emplace_back(reader.Next());
  if (read != texts) std::abort();
  return 0;
}
