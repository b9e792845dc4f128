#include "client/edge/http/webhook_server.h"

#include <glog/logging.h>
#include <openssl/ssl.h>
#include <pthread.h>
#include <sys/eventfd.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "client/edge/base/errors.h"
#include "client/edge/base/metrics.h"
#include "client/edge/http/bounded_stream.h"

namespace entitled::edge {
namespace {

// Longer than the minute for which load balancers usually keep an idle connection, so that they close first.
constexpr absl::Duration kKeepAlive = absl::Seconds(75);

using TlsContext = std::shared_ptr<SSL_CTX>;

absl::StatusOr<TlsContext> LoadHttps(const WebhookServerOptions& options) {
  TlsContext tls(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_min_proto_version(tls.get(), TLS1_2_VERSION);
  // Without this, OpenSSL asks for a passphrase on the terminal.
  SSL_CTX_set_default_passwd_cb(tls.get(), [](char*, int, int, void*) { return -1; });
  if (SSL_CTX_use_certificate_chain_file(tls.get(), options.https_cert.c_str()) != 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("--https-cert ", options.https_cert, " must be a file of certificates in PEM form"));
  }
  if (SSL_CTX_use_PrivateKey_file(tls.get(), options.https_key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(tls.get()) != 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("--https-key ", options.https_key,
                     " must be the key of --https-cert in PEM form, without a passphrase"));
  }
  return tls;
}

int HttpStatus(const absl::Status& status) {
  if (status.ok()) return 200;
  if (absl::IsUnauthenticated(status)) return 401;
  if (absl::IsPermissionDenied(status)) return 403;
  return IsRefusal(status) ? 400 : 503;
}

// What httplib's callbacks need to know about the connection that their thread serves.
struct Exchange {
  BoundedStream* stream = nullptr;
  bool accepted = false;
};
thread_local Exchange exchange;

// httplib parses and routes. The connections are ours, because its own cannot be bounded in number or time.
class BoundedServer final : public WebhookServer, httplib::Server {
 public:
  BoundedServer(WebhookServerOptions options, TlsContext tls,
                const std::map<std::string, WebhookServer::Handler>& routes)
      : options_(std::move(options)), tls_(std::move(tls)) {
    new_task_queue = [] { return new Unqueued; };
    set_tcp_nodelay(true);
    // The default, SO_REUSEPORT, would let a second edge take half of the first one's traffic.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    });
    set_post_routing_handler([](const httplib::Request&, httplib::Response& response) {
      exchange.stream->SetDeadline(absl::Now() + absl::Seconds(5));
      response.headers.erase("Keep-Alive");
      if (!exchange.accepted && !response.has_header("Connection"))
        response.set_header("Connection", "close");
    });
    // Left to itself, httplib reads and inflates the body of a request before finding that it has no route.
    set_pre_routing_handler([routes](const httplib::Request& request, httplib::Response& response) {
      const bool routed = routes.contains(request.path);
      if (routed && request.method == "POST") return HandlerResponse::Unhandled;
      response.status = routed ? 405 : request.path == "/healthz" ? 200 : 404;
      if (routed) response.set_header("Allow", "POST");
      return HandlerResponse::Handled;
    });
    for (const auto& [path, handler] : routes) Route(path, handler);
  }

  ~BoundedServer() override {
    if (acceptor_.joinable()) {
      // stop() does nothing until the other thread has begun to listen.
      while (!is_running()) std::this_thread::yield();
      stop();
      acceptor_.join();
    }
    eventfd_write(stop_fd_, 1);
    std::unique_lock lock(mutex_);
    closed_.wait(lock, [this] { return connections_ == 0; });
    close(stop_fd_);
  }

  absl::Status Listen() {
    const size_t colon = options_.listen.rfind(':');
    int port = -1;
    if (colon != std::string::npos && absl::SimpleAtoi(options_.listen.substr(colon + 1), &port) &&
        port >= 0 && port <= UINT16_MAX) {
      const std::string host(absl::StripSuffix(
          absl::StripPrefix(absl::string_view(options_.listen).substr(0, colon), "["), "]"));
      port = port == 0 ? bind_to_any_port(host) : bind_to_port(host, port) ? port : -1;
    }
    if (svr_sock_ == INVALID_SOCKET) {
      return absl::FailedPreconditionError(
          absl::StrCat("cannot listen on ", options_.listen, ": give HOST:PORT with a port that is free"));
    }
    // httplib's backlog of 5 would drop a burst of connections.
    ::listen(svr_sock_, SOMAXCONN);
    address_ = absl::StrCat(options_.listen.substr(0, colon + 1), port);
    acceptor_ = std::thread(
        [this] { LOG_IF(FATAL, !listen_after_bind()) << "cannot accept connections on " << address_; });
    return absl::OkStatus();
  }

  std::string address() const override { return address_; }

 private:
  struct Unqueued final : httplib::TaskQueue {
    void enqueue(std::function<void()> task) override { task(); }
    void shutdown() override {}
  };

  void Route(const std::string& path, const WebhookServer::Handler& handler) {
    Post(path, [handler](const httplib::Request& request, httplib::Response& response,
                         const httplib::ContentReader& read) {
      std::string body;
      const auto declared = request.get_header_value<uint64_t>("Content-Length");
      bool fits = declared <= kMaxBodyBytes;
      if (fits) body.reserve(declared);
      const bool framed = request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
      const auto append = [&](const char* data, size_t size) {
        fits = body.size() + size <= kMaxBodyBytes;
        if (fits) body.append(data, size);
        return fits;
      };
      if (!fits || request.is_multipart_form_data() || (framed && !read(append))) {
        response.status = fits ? 400 : 413;
        response.set_content(
            absl::StrCat("MALFORMED: send a whole JSON body of up to ", kMaxBodyBytes, " bytes\n"),
            "text/plain");
        return;
      }
      const absl::StatusOr<std::string> answer = handler({request.get_header_value("Authorization"), body});
      exchange.accepted = answer.ok();
      response.status = HttpStatus(answer.status());
      response.set_content(
          absl::StrCat(answer.ok() ? absl::string_view(*answer) : answer.status().message(), "\n"),
          "text/plain");
    });
  }

  // Runs on the accepting thread.
  bool process_and_close_socket(socket_t socket) override {
    const std::lock_guard lock(mutex_);
    if (connections_ >= options_.max_connections) return TurnAway(socket);
    ReloadHttps();
    try {
      std::thread([this, socket, tls = tls_] {
        Serve(socket, tls.get());
        const std::lock_guard closing(mutex_);
        --connections_;
        closed_.notify_all();
      }).detach();
    } catch (const std::system_error&) {
      return TurnAway(socket);
    }
    ++connections_;
    return true;
  }

  bool TurnAway(socket_t socket) const {
    constexpr absl::string_view kBusy =
        "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
    metrics::CountRefusedConnection();
    if (tls_ == nullptr) send(socket, kBusy.data(), kBusy.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    close(socket);
    return false;
  }

  void ReloadHttps() {
    if (tls_ == nullptr || absl::Now() < tls_load_time_ + absl::Seconds(1)) return;
    tls_load_time_ = absl::Now();
    if (absl::StatusOr<TlsContext> tls = LoadHttps(options_); tls.ok()) {
      tls_ = *std::move(tls);
    } else {
      LOG_EVERY_T(ERROR, 60) << "keeping the old HTTPS certificate: " << tls.status().message();
    }
  }

  // Only an authentic webhook earns another request, so a stranger cannot hold a connection for long.
  void Serve(socket_t socket, SSL_CTX* tls) {
    // A commit wakes many of these threads at once. Each would otherwise take the core from the one before.
    const sched_param no_priority = {};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
    BoundedStream stream(socket, tls);
    for (absl::Duration wait = options_.request_timeout; stream.AwaitRequest(wait, stop_fd_);
         wait = kKeepAlive) {
      exchange = {.stream = &stream};
      stream.SetDeadline(absl::Now() + options_.request_timeout);
      stream.SetReadLimit(kMaxHeadBytes);
      bool last = svr_sock_ == INVALID_SOCKET;
      const auto before_body = [&](httplib::Request& request) {
        // Room for the framing of a chunked body.
        stream.SetReadLimit(2 * kMaxBodyBytes);
        request.ranges.clear();
      };
      if (!process_request(stream, last, last, before_body) || !stream.Flush()) return;
      if (last || !exchange.accepted) return stream.Linger();
    }
  }

  const WebhookServerOptions options_;
  const int stop_fd_ = eventfd(0, EFD_CLOEXEC);
  std::string address_;
  std::thread acceptor_;

  std::mutex mutex_;
  std::condition_variable closed_;
  int connections_ = 0;
  TlsContext tls_;
  absl::Time tls_load_time_ = absl::Now();
};

}  // namespace

absl::StatusOr<std::unique_ptr<WebhookServer>> WebhookServer::Start(
    const WebhookServerOptions& options, const std::map<std::string, Handler>& routes) {
  TlsContext tls;
  if (!options.https_cert.empty()) {
    ASSIGN_OR_RETURN(tls, LoadHttps(options));
  }
  auto server = std::make_unique<BoundedServer>(options, std::move(tls), routes);
  RETURN_IF_ERROR(server->Listen());
  return server;
}

}  // namespace entitled::edge
