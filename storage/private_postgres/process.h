#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <csignal>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace entitled::storage {

struct User {
  uid_t uid = 0;
  gid_t gid = 0;
};

struct ProcessOptions {
  // The program's path, then its arguments. No shell is involved.
  std::vector<std::string> command;
  // The whole environment, as NAME=value.
  std::vector<std::string> environment;
  // What the child gets as descriptors 0, 1, 2 and so on. It inherits no others.
  std::vector<int> descriptors;
  // Empty means ours.
  std::string working_folder;
  // Who it runs as, if not us. Only root may choose.
  std::optional<User> user;
  // Sent when the Process is destroyed, or when we die without destroying it.
  int stop_signal = SIGKILL;
};

// A child process that does not outlive this one. It has a session of its own, so Ctrl-C reaches only us and
// we choose the order in which things stop. Thread-safe.
class Process {
 public:
  static absl::StatusOr<std::unique_ptr<Process>> Start(const ProcessOptions& options);
  // Sends the stop signal and waits, then kills a child that takes over a minute.
  ~Process();

  pid_t pid() const { return pid_; }

  // Does nothing once the child has ended.
  void Signal(int signal);

  // The exit code, or 128 plus the fatal signal. Empty if the child still runs after `timeout`.
  std::optional<int> Wait(absl::Duration timeout);

 private:
  explicit Process(int stop_signal) : stop_signal_(stop_signal) {}

  void Reap();

  const int stop_signal_;
  pid_t pid_ = 0;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::optional<int> exit_code_;
  // The kernel sends the stop signal when the thread that forked ends, so each child has its own.
  std::thread parent_;
};

}  // namespace entitled::storage
