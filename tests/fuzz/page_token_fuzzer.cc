#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "server/views/page_token.h"

// A feed cursor holds a page token. Any text either is refused or is the one spelling of a
// position, and any position comes back from its own scope and from no other.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using entitled::storage::Digest;
  using entitled::views::DecodePosition;
  using entitled::views::EncodePosition;
  const absl::string_view text(reinterpret_cast<const char*>(data), size);
  // With a valid checksum in front, so that the fuzzer gets past it.
  const std::string signed_text = absl::StrCat(Digest::Of({"scope", text}).Hex().substr(0, 12), ".", text);
  for (const absl::string_view token : {text, absl::string_view(signed_text)}) {
    const auto position = DecodePosition(token, "scope");
    if (position && EncodePosition(*position, "scope") != token) std::abort();
  }
  const Digest digest = Digest::Of({text});
  const entitled::views::Position position{static_cast<int64_t>(digest.low), Digest::FromHex(text),
                                           size % 2 == 0 ? digest : Digest()};
  const std::string token = EncodePosition(position, text);
  if (DecodePosition(token, text) != position || DecodePosition(token, signed_text)) std::abort();
  return 0;
}
