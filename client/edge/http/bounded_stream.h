#pragma once

#include <httplib.h>

#include <cstddef>
#include <string>

#include "absl/time/time.h"
#include "client/edge/base/crypto.h"

namespace entitled::edge {

// An accepted connection, with or without TLS, that gives each request a budget of bytes and time. httplib's
// own streams only time each read, and take headers without end.
class BoundedStream final : public httplib::Stream {
 public:
  // Takes over the socket. `tls` is null for plain HTTP.
  BoundedStream(int socket, SSL_CTX* tls);

  // Waits for the next request to begin. False if the time passes, or `stop_fd` becomes readable first.
  bool AwaitRequest(absl::Duration timeout, int stop_fd);

  // Reads fail once this many more bytes are read, and all I/O fails after the deadline.
  void SetReadLimit(size_t bytes) { readable_bytes_ = bytes; }
  void SetDeadline(absl::Time deadline) { deadline_ = deadline; }

  bool Flush();

  // Closing with input unread resets the connection, and the peer may then lose our last answer.
  void Linger();

  ssize_t read(char* data, size_t size) override;
  ssize_t write(const char* data, size_t size) override;
  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  // httplib only uses this to refuse descriptors that are too high for select(), which we do not use.
  socket_t socket() const override { return 0; }

 private:
  // Waits until a call on the BIO that asked to be repeated can go on.
  bool AwaitRetry();
  bool Await(short events, int stop_fd = -1) const;

  int socket_;
  Bio bio_;
  bool unflushed_ = false;
  size_t readable_bytes_ = 0;
  absl::Time deadline_;
};

}  // namespace entitled::edge
