#pragma once

#include <string>
#include <vector>

#include "entitled/v1/receipt_service.pb.h"
#include "tests/edge/stores/mock_apple.h"
#include "tests/edge/stores/mock_play.h"
#include "tests/support/server.h"

namespace entitled::test {

using Flags = std::vector<std::string>;

Flags Join(std::initializer_list<Flags> lists);

// An address that refuses connections: this program holds its port, and never listens on it.
std::string NoServer();

// The real `entitled-edge`, ready for webhooks. Its log is printed if the test fails.
class Edge {
 public:
  explicit Edge(const Flags& flags, const std::string& server = Server::Shared().address());
  ~Edge();

  const std::string& address() const { return address_; }
  const Program& program() const { return program_; }

  // These return the HTTP status, or zero if there is none.
  int Post(const std::string& path, const std::string& body, const std::string& bearer = "") const;
  int Notify(const MockApple& apple, const json& notification) const;
  // An empty id means a new one.
  int Push(const MockPlay& play, const json& notification, const std::string& message_id = "") const;

 private:
  Program program_;
  std::string address_;
};

// Runs `entitled-edge backfill` with the stores' flags and its own arguments.
Finished RunBackfill(const Flags& flags, const Flags& arguments,
                     const std::string& server = Server::Shared().address());

// The edge must have --receipts-listen.
absl::StatusOr<v1::SubmitReceiptResponse> SubmitTo(const Edge& edge, const json& request,
                                                   const TlsFiles& tls = {});

// A TCP connection to 127.0.0.1:PORT, for what an HTTP client would not send.
class RawConnection {
 public:
  explicit RawConnection(const std::string& address);
  RawConnection(const RawConnection&) = delete;
  RawConnection& operator=(const RawConnection&) = delete;
  ~RawConnection();

  // False if the other side has gone.
  bool Send(const std::string& bytes) const;
  // What arrives next, or nothing once the other side has closed. Throws if neither happens.
  std::string Receive() const;
  int descriptor() const { return socket_; }

 private:
  int socket_;
};

std::string RawPost(const std::string& path, const std::string& body);

}  // namespace entitled::test
