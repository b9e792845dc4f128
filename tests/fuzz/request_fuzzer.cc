#include <cstdint>
#include <cstdlib>

#include "edge/http/request_reader.h"

// The first byte says how many of the others arrive at a time.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const absl::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  entitled::edge::RequestReader reader;
  size_t taken = 0;
  for (size_t arrived = 0; arrived < bytes.size() && !reader.refusal() && !reader.is_whole();) {
    arrived = std::min(arrived + data[0] + 1, bytes.size());
    taken += reader.Take(bytes.substr(taken, arrived - taken));
    if (taken > arrived) std::abort();
  }
  if (reader.is_whole() &&
      reader.path().size() + reader.authorization().size() + reader.body().size() > taken)
    std::abort();
  return 0;
}
