#include "tests/edge/stores/mock_server.h"

#include "absl/strings/strip.h"

namespace entitled::test {

MockServer::MockServer() {
  server_.set_tcp_nodelay(true);
  server_.set_socket_options([](socket_t) {});
  // An idle connection would hold a thread, and delay the end of a test.
  server_.set_keep_alive_max_count(1);
  port_ = server_.bind_to_any_port("127.0.0.1");
}

std::vector<absl::Time> MockServer::Times(const std::string& route) const {
  const std::lock_guard lock(mutex_);
  return calls_.contains(route) ? calls_.at(route) : std::vector<absl::Time>();
}

std::map<std::string, size_t> MockServer::AllCalls() const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, size_t> counts;
  for (const auto& [route, times] : calls_) counts[route] = times.size();
  return counts;
}

void MockServer::FailOnce(const std::string& route, const Failure& failure) {
  const std::lock_guard lock(mutex_);
  failures_[route].push_back(failure);
}

httplib::Server::Handler MockServer::Route(const std::string& name, const httplib::Server::Handler& handler) {
  return [this, name, handler](const Request& request, Response& response) {
    ++waiting_calls_;
    const std::lock_guard lock(mutex_);
    --waiting_calls_;
    calls_[name].push_back(absl::Now());
    std::deque<Failure>& failures = failures_[name];
    if (failures.empty()) return handler(request, response);
    Reply(response, failures.front().status, failures.front().body);
    if (!failures.front().retry_after.empty())
      response.set_header("Retry-After", failures.front().retry_after);
    failures.pop_front();
  };
}

void MockServer::Reply(Response& response, int status, const json& body) {
  response.status = status;
  response.set_content(body.dump(), "application/json");
}

std::string MockServer::BearerOf(const Request& request) {
  return std::string(absl::StripPrefix(request.get_header_value("Authorization"), "Bearer "));
}

void MockServer::Start() {
  thread_ = std::thread([this] { server_.listen_after_bind(); });
  while (!server_.is_running()) std::this_thread::yield();
}

void MockServer::Stop() {
  server_.stop();
  thread_.join();
}

}  // namespace entitled::test
