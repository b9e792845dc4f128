#include <cstdlib>
#include <vector>

#include "absl/strings/str_split.h"
#include "storage/postgres/wire.h"

namespace {

std::vector<std::string> Elements(absl::string_view array) {
  std::vector<std::string> elements;
  for (entitled::storage::ArrayReader reader(array); !reader.done();) elements.emplace_back(reader.Next());
  return elements;
}

}  // namespace

// Any texts come back whole from an array and from an array of lists, and no bytes upset the reader.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace storage = entitled::storage;
  const absl::string_view input(reinterpret_cast<const char*>(data), size);
  Elements(input);

  const std::vector<std::string> texts = absl::StrSplit(input, absl::ByChar('\0'));
  storage::ArrayWriter writer(storage::kText);
  storage::ArrayWriter lists(storage::kText, /*of_lists=*/true);
  std::vector<std::vector<std::string>> written;
  bool all_same = !texts[0].empty();
  for (const std::string& text : texts) {
    writer.Add(text);
    lists.AddList(written.emplace_back(absl::StrSplit(text, ',', absl::SkipEmpty())), std::identity());
    all_same = all_same && text == texts[0];
  }
  if (writer.CommonValue().has_value() != all_same) std::abort();
  if (Elements(std::move(writer).Finish().bytes) != texts) std::abort();
  std::vector<std::vector<std::string>> read;
  for (const std::string& list : Elements(std::move(lists).Finish().bytes)) read.push_back(Elements(list));
  if (read != written) std::abort();
  return 0;
}
