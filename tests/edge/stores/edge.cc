#include "tests/edge/stores/edge.h"

#include <array>
#include <iostream>

#include "tests/support/builders.h"

namespace entitled::test {

Flags Join(std::initializer_list<Flags> lists) {
  Flags joined;
  for (const Flags& list : lists) joined.insert(joined.end(), list.begin(), list.end());
  return joined;
}

std::string NoServer() {
  static const int held = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  static const int port = [] {
    sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(held, generic, size) != 0 || getsockname(held, generic, &size) != 0)
      throw std::runtime_error("no port is free");
    return ntohs(address.sin_port);
  }();
  return absl::StrCat("127.0.0.1:", port);
}

Edge::Edge(const Flags& flags, const std::string& server)
    : program_(Join({{BinaryPath("entitled-edge"), "--listen", "127.0.0.1:0", "--server", server}, flags}),
               {.environment = {"no_proxy=*"}}),
      address_(program_.AwaitLine("listening on ")) {}

Edge::~Edge() {
  if (testing::Test::HasFailure()) std::cerr << "The edge's log:\n" << program_.err();
}

int Edge::Post(const std::string& path, const std::string& body, const std::string& bearer) const {
  httplib::Client client("http://" + address_);
  client.set_tcp_nodelay(true);
  client.set_read_timeout(absl::ToChronoSeconds(kPatience));
  if (!bearer.empty()) client.set_bearer_token_auth(bearer);
  const httplib::Result result = client.Post(path, body, "application/json");
  return result ? result->status : 0;
}

int Edge::Notify(const MockApple& apple, const json& notification) const {
  return Post("/apple", apple.signer().Body(notification));
}

int Edge::Push(const MockPlay& play, const json& notification, const std::string& message_id) const {
  return Post("/google",
              PushBody(play.package_name(), notification, message_id.empty() ? UniqueId("") : message_id),
              MockPlay::PushToken());
}

Finished RunBackfill(const Flags& flags, const Flags& arguments, const std::string& server) {
  return RunProgram(Join({{BinaryPath("entitled-edge"), "backfill", "--server", server}, flags, arguments}),
                    {.environment = {"no_proxy=*"}});
}

absl::StatusOr<v1::SubmitReceiptResponse> SubmitTo(const Edge& edge, const json& request,
                                                   const TlsFiles& tls) {
  const Connection connection = Must(
      Connection::Open({.address = edge.program().AwaitLine("receipts on "), .tls = tls, .max_attempts = 1}));
  v1::SubmitReceiptResponse response;
  RETURN_IF_ERROR(connection.Call(FromJson<v1::SubmitReceiptRequest>(request.dump()), response));
  return response;
}

RawConnection::RawConnection(const std::string& address)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in peer = {
      .sin_family = AF_INET,
      .sin_port = htons(static_cast<uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)))),
      .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const timeval patience = absl::ToTimeval(kPatience);
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&peer), sizeof(peer)) != 0) {
    close(socket_);
    throw std::runtime_error("cannot connect to " + address);
  }
}

RawConnection::~RawConnection() { close(socket_); }

bool RawConnection::Send(const std::string& bytes) const {
  return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

std::string RawConnection::Receive() const {
  std::array<char, 4096> bytes;
  const ssize_t size = recv(socket_, bytes.data(), bytes.size(), 0);
  if (size < 0 && errno == EAGAIN) throw std::runtime_error("the edge neither answered nor closed");
  return {bytes.data(), size > 0 ? static_cast<size_t>(size) : 0};
}

std::string RawPost(const std::string& path, const std::string& body) {
  return absl::StrCat("POST ", path,
                      " HTTP/1.1\r\nHost: edge\r\nContent-Type: application/json\r\nContent-Length: ",
                      body.size(), "\r\n\r\n", body);
}

}  // namespace entitled::test
