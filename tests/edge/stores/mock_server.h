#pragma once

#include <httplib.h>

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tests/edge/stores/pki.h"

namespace entitled::test {

// An HTTP server on loopback whose routes are counted by name, and can be made to fail.
class MockServer {
 public:
  struct Failure {
    int status = 500;
    std::string retry_after;
    json body = json::object();
  };

  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_); }

  // When each call to a route arrived, failed ones included.
  std::vector<absl::Time> Times(const std::string& route) const;
  size_t Calls(const std::string& route) const { return Times(route).size(); }
  std::map<std::string, size_t> AllCalls() const;

  // The route's next call that is not already set to fail gets this answer.
  void FailOnce(const std::string& route, const Failure& failure);

  // Calls get no answer for as long as the result lives.
  std::unique_lock<std::mutex> Pause() const { return std::unique_lock(mutex_); }
  bool HasWaitingCall() const { return waiting_calls_ > 0; }

 protected:
  using Request = httplib::Request;
  using Response = httplib::Response;

  MockServer();

  // Wraps a handler, which then runs under mutex_.
  httplib::Server::Handler Route(const std::string& name, const httplib::Server::Handler& handler);
  static void Reply(Response& response, int status, const json& body);
  static std::string BearerOf(const Request& request);

  // For the constructor and destructor of a mock, once its routes are set and while its members live.
  void Start();
  void Stop();

  httplib::Server server_;
  mutable std::mutex mutex_;

 private:
  int port_ = 0;
  std::atomic<int> waiting_calls_ = 0;
  std::thread thread_;
  std::map<std::string, std::vector<absl::Time>> calls_;
  std::map<std::string, std::deque<Failure>> failures_;
};

}  // namespace entitled::test
