#include "server/views/page_token.h"

#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace entitled::views {

std::string EncodePosition(const Position& position, absl::string_view scope) {
  std::string body = absl::StrCat(absl::Hex(position.number));
  if (position.first || position.second)
    absl::StrAppend(&body, ".", position.first.Hex(), ".", position.second.Hex());
  return absl::StrCat(storage::Digest::Of({scope, body}).Hex().substr(0, 12), ".", body);
}

std::optional<Position> DecodePosition(absl::string_view token, absl::string_view scope) {
  const std::vector<absl::string_view> parts = absl::StrSplit(token, absl::MaxSplits('.', 3));
  uint64_t number = 0;
  if (parts.size() < 2 || !absl::SimpleHexAtoi(parts[1], &number)) return std::nullopt;
  Position position{static_cast<int64_t>(number)};
  if (parts.size() == 4) {
    position.first = storage::Digest::FromHex(parts[2]);
    position.second = storage::Digest::FromHex(parts[3]);
  }
  if (EncodePosition(position, scope) != token) return std::nullopt;
  return position;
}

}  // namespace entitled::views
