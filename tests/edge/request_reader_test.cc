#include "edge/http/request_reader.h"

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"

namespace entitled::edge {
namespace {

// Offers the bytes a piece at a time, as a connection does. Returns the refusal's status, the body, or
// "more".
std::string ReadInPieces(absl::string_view bytes, size_t piece) {
  RequestReader reader;
  std::string input;
  for (size_t offset = 0; offset < bytes.size(); offset += piece) {
    absl::StrAppend(&input, bytes.substr(offset, piece));
    for (size_t taken = 1; taken > 0 && !input.empty();) {
      input.erase(0, taken = reader.Take(input));
      if (reader.refusal()) return absl::StrCat(reader.refusal()->status);
      if (reader.is_whole()) return std::string(reader.body());
    }
  }
  return "more";
}

std::string Repeated(absl::string_view text, size_t bytes) {
  std::string all;
  while (all.size() < bytes) absl::StrAppend(&all, text);
  return all;
}

TEST(RequestReading, TheResultIsTheSameHoweverTheBytesArrive) {
  const std::string post = "POST /apple HTTP/1.1\r\n";
  const std::string chunked = post + "Transfer-Encoding: chunked\r\n\r\n";
  const std::string padding = "Padding: x\r\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {post + "content-length: 5\r\n\r\nhello" + post, "hello"},
      {chunked + "2\r\nhe\r\n3;note\r\nllo\r\n0\r\nTrailer: x\r\n\r\n" + post, "hello"},
      {post + Repeated(padding, kMaxHeadBytes - 100) + "Content-Length: 1\r\n\r\nx", "x"},
      {absl::StrCat(post, "Content-Length: ", kMaxBodyBytes, "\r\n\r\n"), "more"},
      {absl::StrCat(post, "Content-Length: ", kMaxBodyBytes + 1, "\r\n\r\n"), "413"},
      {post + Repeated(padding, kMaxHeadBytes), "400"},
      {post + "Folded: x\r\n" + Repeated(" xxxxxxxx\r\n", 9000) + "\r\n", "400"},
      {"POST /" + std::string(kMaxHeadBytes, 'a'), "400"},
      {post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nxx", "400"},
      {post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "400"},
      {post + "Transfer-Encoding: chunked\r\nContent-Length: 1\r\n\r\n0\r\n\r\n", "400"},
      {post + "Content-Encoding: gzip\r\nContent-Length: 1\r\n\r\nx", "415"},
      {chunked + Repeated("1;" + std::string(1000, 'e') + "\r\nx\r\n", 2 * kMaxBodyBytes), "413"},
      {chunked + "1;" + std::string(kMaxHeadBytes, 'e'), "413"},
      {chunked + "0\r\n" + Repeated(padding, kMaxHeadBytes), "413"}};
  for (const auto& [bytes, expected] : cases) {
    for (const size_t piece : {size_t{1}, padding.size(), size_t{1000}, size_t{20'000}})
      EXPECT_EQ(ReadInPieces(bytes, piece), expected) << bytes.substr(0, 100) << " in pieces of " << piece;
  }
}

}  // namespace
}  // namespace entitled::edge
