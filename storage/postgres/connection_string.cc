#include "storage/postgres/connection_string.h"

#include <libpq-fe.h>

#include <map>
#include <memory>

#include "absl/strings/str_cat.h"

namespace entitled::storage {

absl::StatusOr<std::string> ConnectionString(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
      PQconninfoParse(url.c_str(), nullptr), &PQconninfoFree);
  // libpq's own message would quote the URL, password and all.
  if (!parsed) {
    return absl::InvalidArgumentError(
        "the database URL is malformed; write it as postgresql://USER@HOST:PORT/DATABASE, with any special "
        "characters percent-encoded");
  }
  std::map<std::string, std::string> settings = {
      {"connect_timeout", "2"},     {"target_session_attrs", "read-write"}, {"keepalives_idle", "5"},
      {"keepalives_interval", "2"}, {"tcp_user_timeout", "10000"},
  };
  for (const PQconninfoOption* option = parsed.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) settings[option->keyword] = option->val;
  }
  settings["client_encoding"] = "UTF8";
  std::string result = "postgresql://";
  const char* separator = "?";
  for (const auto& [keyword, value] : settings) {
    absl::StrAppend(&result, std::exchange(separator, "&"), keyword, "=");
    for (const char byte : value)
      absl::StrAppend(&result, "%", absl::Hex(static_cast<uint8_t>(byte), absl::kZeroPad2));
  }
  return result;
}

}  // namespace entitled::storage
