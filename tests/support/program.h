#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "storage/private_postgres/process.h"
#include "tests/support/files.h"

namespace entitled::test {

// How long a test waits for something that should happen soon. It is generous, for busy machines.
inline constexpr absl::Duration kPatience = absl::Seconds(60);

// Polls until `condition` holds. False if it never does.
[[nodiscard]] bool Eventually(const std::function<bool()>& condition, absl::Duration patience = kPatience);

struct ProgramOptions {
  // NAME=value, on top of our environment. Our own ENTITLED_ variables are left out.
  std::vector<std::string> environment;
  // Its standard input.
  std::string input;
  std::string working_folder;
  std::optional<storage::User> user;
  int stop_signal = SIGKILL;
};

// A running program whose output is kept. It is stopped when this object ends, or when the test program does.
class Program {
 public:
  // A name without a slash is looked up in PATH.
  explicit Program(const std::vector<std::string>& command, const ProgramOptions& options = {});

  pid_t pid() const { return process_->pid(); }
  bool running() const { return !process_->Wait(absl::ZeroDuration()).has_value(); }

  // What it has written so far.
  std::string out() const { return folder_.Read("out"); }
  std::string err() const { return folder_.Read("err"); }

  // The rest of the first line of standard output that starts with `prefix`. Throws if none comes.
  std::string AwaitLine(const std::string& prefix) const;

  void Signal(int signal) const { process_->Signal(signal); }

  // The exit code, or 128 plus the fatal signal. Throws if the program does not end.
  int Wait(absl::Duration patience = kPatience) const;
  int Stop(int signal = SIGTERM) const;

 private:
  TempFolder folder_;
  std::unique_ptr<storage::Process> process_;
};

struct Finished {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// Runs a program to its end.
Finished RunProgram(const std::vector<std::string>& command, const ProgramOptions& options = {});

// The same, but returns standard output, and throws unless it succeeds.
std::string MustRun(const std::vector<std::string>& command, const ProgramOptions& options = {});

}  // namespace entitled::test
