#include "edge/http/request_reader.h"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace entitled::edge {
namespace {

namespace http = boost::beast::http;

constexpr absl::string_view kLastChunk = "0\r\n\r\n";

absl::string_view View(boost::beast::string_view text) { return {text.data(), text.size()}; }

}  // namespace

std::string HttpAnswer::Bytes() const {
  return absl::StrCat(
      "HTTP/1.1 ", status, " ", View(http::obsolete_reason(static_cast<http::status>(status))),
      "\r\nContent-Type: text/plain\r\nContent-Length: ", text.size(), status == 405 ? "\r\nAllow: POST" : "",
      keeps_connection ? "" : "\r\nConnection: close", "\r\n\r\n", text);
}

struct RequestReader::Parser : http::request_parser<http::string_body> {};

RequestReader::RequestReader() : parser_(std::make_unique<Parser>()) {
  parser_->header_limit(kMaxHeadBytes);
  parser_->body_limit(kMaxBodyBytes);
}

RequestReader::~RequestReader() = default;

size_t RequestReader::Take(absl::string_view bytes) {
  const bool in_body = has_head();
  // Beast asserts that it is offered the whole of the shortest last chunk.
  if (in_body && parser_->chunked() && bytes.size() < kLastChunk.size()) return 0;
  parser_->eager(in_body);
  boost::beast::error_code error;
  const size_t taken = parser_->put(boost::asio::buffer(bytes.data(), bytes.size()), error);
  taken_ += taken;
  const bool needs_more = error == http::error::need_more;
  // Beast's own limits leave out the headers of earlier calls, and the framing of a chunked body.
  const size_t unread = needs_more ? bytes.size() - taken : 0;
  const bool too_long =
      unread > kMaxHeadBytes || taken_ + unread > (in_body ? 2 * kMaxBodyBytes : kMaxHeadBytes);
  if (error == http::error::body_limit || (in_body && too_long)) {
    refusal_ = {413, absl::StrCat("MALFORMED: send a body of up to ", kMaxBodyBytes, " bytes\n")};
  } else if (too_long || (error && !needs_more)) {
    refusal_ = {400,
                absl::StrCat("MALFORMED: send HTTP/1.1, with a head of up to ", kMaxHeadBytes, " bytes\n")};
  } else if (has_head() && !in_body) {
    const absl::string_view encoding = View(parser_->get()[http::field::content_encoding]);
    if (!encoding.empty() && !absl::EqualsIgnoreCase(encoding, "identity"))
      refusal_ = {415, "MALFORMED: send the body without a Content-Encoding, as the stores do\n"};
  }
  return taken;
}

bool RequestReader::has_head() const { return parser_->is_header_done(); }
bool RequestReader::is_whole() const { return parser_->is_done(); }
absl::string_view RequestReader::method() const { return View(parser_->get().method_string()); }

absl::string_view RequestReader::path() const {
  const absl::string_view target = View(parser_->get().target());
  return target.substr(0, target.find('?'));
}

absl::string_view RequestReader::authorization() const {
  return View(parser_->get()[http::field::authorization]);
}

bool RequestReader::awaits_continue() const {
  return absl::EqualsIgnoreCase(View(parser_->get()[http::field::expect]), "100-continue");
}

bool RequestReader::wants_another() const { return parser_->get().version() == 11 && parser_->keep_alive(); }
size_t RequestReader::expected_body_bytes() const {
  return parser_->content_length().value_or(body().size());
}
absl::string_view RequestReader::body() const { return parser_->get().body(); }

}  // namespace entitled::edge
