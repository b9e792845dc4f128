#include "storage/private_postgres/process.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <future>

#include "absl/strings/str_cat.h"

namespace entitled::storage {
namespace {

// What a shell reports for a program that it cannot run.
constexpr int kCannotRun = 127;

std::vector<char*> NullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::transform(strings.begin(), strings.end(), pointers.begin(), [](std::string& s) { return s.data(); });
  return pointers;
}

// Runs between fork and exec, where another thread may have held any lock: system calls only.
bool PrepareChild(ProcessOptions& options, pid_t parent) {
  // Moved out of the way first, since a source may have the number that another is about to take.
  const int count = static_cast<int>(options.descriptors.size());
  for (int& descriptor : options.descriptors) descriptor = fcntl(descriptor, F_DUPFD, count);
  int target = 0;
  for (const int descriptor : options.descriptors) {
    if (dup2(descriptor, target++) < 0) return false;
  }
  closefrom(count);

  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  for (int number = 1; number < NSIG; ++number) static_cast<void>(std::signal(number, SIG_DFL));

  if (setsid() < 0) return false;
  if (!options.working_folder.empty() && chdir(options.working_folder.c_str()) != 0) return false;
  if (options.user.has_value() &&
      (setgroups(0, nullptr) != 0 || setgid(options.user->gid) != 0 || setuid(options.user->uid) != 0)) {
    return false;
  }
  // After the change of user, which would clear it.
  return prctl(PR_SET_PDEATHSIG, options.stop_signal) == 0 && getppid() == parent;
}

absl::StatusOr<pid_t> Spawn(ProcessOptions options) {
  const std::vector<char*> arguments = NullTerminated(options.command);
  const std::vector<char*> environment = NullTerminated(options.environment);
  const pid_t parent = getpid();
  const pid_t pid = access(arguments[0], X_OK) == 0 ? fork() : -1;
  if (pid < 0) return absl::ErrnoToStatus(errno, absl::StrCat("cannot run ", options.command[0]));
  if (pid > 0) return pid;
  if (PrepareChild(options, parent)) execve(arguments[0], arguments.data(), environment.data());
  _exit(kCannotRun);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Process>> Process::Start(const ProcessOptions& options) {
  std::unique_ptr<Process> process(new Process(options.stop_signal));
  std::promise<absl::Status> started;
  std::future<absl::Status> outcome = started.get_future();
  process->parent_ = std::thread([&options, started = std::move(started), self = process.get()]() mutable {
    const absl::StatusOr<pid_t> pid = Spawn(options);
    self->pid_ = pid.value_or(0);
    if (!pid.ok()) self->exit_code_ = kCannotRun;
    started.set_value(pid.status());
    if (pid.ok()) self->Reap();
  });
  if (absl::Status status = outcome.get(); !status.ok()) return status;
  return process;
}

Process::~Process() {
  Signal(stop_signal_);
  if (!Wait(absl::Minutes(1)).has_value()) Signal(SIGKILL);
  parent_.join();
}

void Process::Reap() {
  // The id stays reserved until the lock is held, so Signal can never hit a stranger.
  siginfo_t end{};
  while (waitid(P_PID, static_cast<id_t>(pid_), &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  const std::lock_guard lock(mutex_);
  waitpid(pid_, nullptr, WNOHANG);
  exit_code_ = end.si_code == CLD_EXITED ? end.si_status : 128 + end.si_status;
  ended_.notify_all();
}

void Process::Signal(int signal) {
  const std::lock_guard lock(mutex_);
  if (!exit_code_.has_value()) kill(pid_, signal);
}

std::optional<int> Process::Wait(absl::Duration timeout) {
  std::unique_lock lock(mutex_);
  // A longer wait would overflow the clock.
  ended_.wait_for(lock, absl::ToChronoNanoseconds(std::min(timeout, absl::Hours(1'000'000))),
                  [&] { return exit_code_.has_value(); });
  return exit_code_;
}

}  // namespace entitled::storage
