#include "client/edge/http/bounded_stream.h"

#include <openssl/ssl.h>
#include <poll.h>

#include <algorithm>
#include <array>

#include "absl/time/clock.h"

namespace entitled::edge {

BoundedStream::BoundedStream(int socket, SSL_CTX* tls) : socket_(socket) {
  BIO_socket_nbio(socket, 1);
  BIO* transport = BIO_new_socket(socket, BIO_CLOSE);
  if (tls != nullptr) transport = BIO_push(BIO_new_ssl(tls, /*client=*/0), transport);
  bio_.reset(BIO_push(BIO_new(BIO_f_buffer()), transport));
  // A usual notification arrives in one read.
  BIO_set_read_buffer_size(bio_.get(), 32 << 10);
}

bool BoundedStream::AwaitRequest(absl::Duration timeout, int stop_fd) {
  deadline_ = absl::Now() + timeout;
  return BIO_pending(bio_.get()) > 0 || Await(POLLIN, stop_fd);
}

ssize_t BoundedStream::read(char* data, size_t size) {
  // The peer may be waiting for a "100 Continue" that is still in our buffer.
  if (unflushed_ && !Flush()) return -1;
  while (readable_bytes_ > 0) {
    const int count = BIO_read(bio_.get(), data, static_cast<int>(std::min(size, readable_bytes_)));
    if (count > 0) {
      readable_bytes_ -= count;
      return count;
    }
    if (!AwaitRetry()) break;
  }
  return -1;
}

ssize_t BoundedStream::write(const char* data, size_t size) {
  unflushed_ = true;
  while (true) {
    const int count = BIO_write(bio_.get(), data, static_cast<int>(size));
    if (count > 0) return count;
    if (!AwaitRetry()) return -1;
  }
}

bool BoundedStream::Flush() {
  unflushed_ = false;
  while (BIO_flush(bio_.get()) <= 0) {
    if (!AwaitRetry()) return false;
  }
  return true;
}

void BoundedStream::Linger() {
  BIO_ssl_shutdown(bio_.get());
  shutdown(socket_, SHUT_WR);
  deadline_ = absl::Now() + absl::Seconds(1);
  std::array<char, 16 << 10> discarded;
  while (Await(POLLIN) && recv(socket_, discarded.data(), discarded.size(), 0) > 0) {
  }
}

bool BoundedStream::AwaitRetry() {
  return BIO_should_retry(bio_.get()) && Await(BIO_should_write(bio_.get()) ? POLLOUT : POLLIN);
}

bool BoundedStream::Await(short events, int stop_fd) const {
  const int64_t milliseconds = absl::ToInt64Milliseconds(deadline_ - absl::Now());
  std::array<pollfd, 2> waits = {{{socket_, events, 0}, {stop_fd, POLLIN, 0}}};
  return milliseconds > 0 && poll(waits.data(), waits.size(), static_cast<int>(milliseconds)) > 0 &&
         waits[0].revents != 0;
}

}  // namespace entitled::edge
