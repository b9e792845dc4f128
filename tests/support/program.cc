#include "tests/support/program.h"

#include <unistd.h>

#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "storage/private_postgres/descriptor.h"
#include "tests/support/matchers.h"

namespace entitled::test {

bool Eventually(const std::function<bool()>& condition, absl::Duration patience) {
  const absl::Time deadline = absl::Now() + patience;
  while (!condition()) {
    if (absl::Now() > deadline) return false;
    absl::SleepFor(absl::Milliseconds(10));
  }
  return true;
}

Program::Program(const std::vector<std::string>& command, const ProgramOptions& options) {
  using storage::Descriptor;
  const Descriptor in = Must(Descriptor::Open(folder_.Write("in", options.input), O_RDONLY));
  const Descriptor out = Must(Descriptor::Open(folder_.Write("out", ""), O_WRONLY | O_APPEND));
  const Descriptor err = Must(Descriptor::Open(folder_.Write("err", ""), O_WRONLY | O_APPEND));
  storage::ProcessOptions process = {.command = {"/usr/bin/env"},
                                     .descriptors = {in.number(), out.number(), err.number()},
                                     .working_folder = options.working_folder,
                                     .user = options.user,
                                     .stop_signal = options.stop_signal};
  process.command.insert(process.command.end(), options.environment.begin(), options.environment.end());
  process.command.insert(process.command.end(), command.begin(), command.end());
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!absl::StartsWith(*variable, "ENTITLED_")) process.environment.emplace_back(*variable);
  }
  process_ = Must(storage::Process::Start(process));
}

std::string Program::AwaitLine(const std::string& prefix) const {
  std::optional<std::string> rest;
  static_cast<void>(Eventually([&] {
    const bool ended = !running();
    std::vector<std::string> lines = absl::StrSplit(out(), '\n');
    lines.pop_back();  // It is not finished.
    for (const std::string& line : lines) {
      if (!rest.has_value() && absl::StartsWith(line, prefix)) rest = line.substr(prefix.size());
    }
    return ended || rest.has_value();
  }));
  if (!rest.has_value()) throw std::runtime_error("the program never said \"" + prefix + "\":\n" + err());
  return *rest;
}

int Program::Wait(absl::Duration patience) const {
  const std::optional<int> exit_code = process_->Wait(patience);
  if (!exit_code.has_value()) throw std::runtime_error("the program did not end:\n" + err());
  return *exit_code;
}

int Program::Stop(int signal) const {
  Signal(signal);
  return Wait();
}

Finished RunProgram(const std::vector<std::string>& command, const ProgramOptions& options) {
  const Program program(command, options);
  return {program.Wait(), program.out(), program.err()};
}

std::string MustRun(const std::vector<std::string>& command, const ProgramOptions& options) {
  const Finished finished = RunProgram(command, options);
  if (finished.exit_code != 0)
    throw std::runtime_error(command[0] + " failed:\n" + finished.out + finished.err);
  return finished.out;
}

}  // namespace entitled::test
