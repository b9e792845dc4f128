#include "storage/private_postgres/private_postgres.h"

#include <glog/logging.h>
#include <sys/file.h>

#include <filesystem>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "common/files.h"
#include "common/status.h"
#include "storage/private_postgres/installation.h"
#include "storage/private_postgres/settings.h"

namespace entitled::storage {
namespace {

// PostgreSQL gets its folder as an open descriptor. Whatever the real path is, this one fits a socket's 107
// bytes, needs no quoting, and crosses no parent that PostgreSQL's user may not enter.
constexpr const char* kChildHome = "/proc/self/fd/3";
constexpr const char* kChildData = "/proc/self/fd/3/data";

constexpr absl::Duration kPoll = absl::Milliseconds(10);

// The lines of postmaster.pid that we use.
struct PidFile {
  std::string pid;
  std::string data_folder;
  bool ready = false;
};

PidFile ReadPidFile(const std::string& path) {
  std::vector<std::string> lines = absl::StrSplit(ReadFile(path).value_or(""), '\n');
  lines.resize(8);
  return {.pid = lines[0], .data_folder = lines[1], .ready = absl::StartsWith(lines[7], "ready")};
}

absl::Status Check(bool succeeded, absl::string_view action, const std::string& path) {
  return succeeded ? absl::OkStatus()
                   : absl::ErrnoToStatus(errno, absl::StrCat("cannot ", action, " ", path));
}

absl::Status Sync(const std::string& path) {
  ASSIGN_OR_RETURN(const Descriptor file, Descriptor::Open(path, O_RDONLY));
  return Check(fsync(file.number()) == 0, "sync", path);
}

// False if somebody else still holds the lock when `patience` runs out.
bool Lock(const Descriptor& folder, absl::Duration patience, const std::stop_token& stop) {
  const absl::Time deadline = absl::Now() + patience;
  while (flock(folder.number(), LOCK_EX | LOCK_NB) != 0) {
    if (absl::Now() > deadline || stop.stop_requested()) return false;
    absl::SleepFor(kPoll);
  }
  return true;
}

}  // namespace

absl::StatusOr<std::unique_ptr<PrivatePostgres>> PrivatePostgres::Start(const std::string& folder) {
  std::unique_ptr<PrivatePostgres> self(new PrivatePostgres);
  RETURN_IF_ERROR(self->TakeFolder(folder));
  RETURN_IF_ERROR(self->ChooseUser());
  RETURN_IF_ERROR(self->Launch({}));
  self->supervisor_ =
      std::jthread([self = self.get()](const std::stop_token& stop) { self->Supervise(stop); });
  return self;
}

// The members end in reverse: the supervisor, then PostgreSQL, and the lock last.
PrivatePostgres::~PrivatePostgres() = default;

absl::Status PrivatePostgres::TakeFolder(const std::string& folder) {
  std::error_code error;
  folder_ = std::filesystem::absolute(folder, error);
  if (!error) std::filesystem::create_directories(folder_, error);
  if (error) return absl::ErrnoToStatus(error.value(), absl::StrCat("cannot create the folder ", folder));
  ASSIGN_OR_RETURN(folder_lock_, Descriptor::Open(folder_, O_RDONLY | O_DIRECTORY));
  // A server that was just killed takes a moment to let go.
  if (!Lock(folder_lock_, absl::Seconds(1), {})) {
    return absl::FailedPreconditionError(
        absl::StrCat(folder_, " is in use by another server: stop that one, or give another --data-dir"));
  }
  const std::string home = folder_ + "/postgresql";
  RETURN_IF_ERROR(Check(mkdir(home.c_str(), S_IRWXU) == 0 || errno == EEXIST, "create", home));
  ASSIGN_OR_RETURN(home_, Descriptor::Open(home, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
  RETURN_IF_ERROR(Check(fchmod(home_.number(), S_IRWXU) == 0, "keep other users out of", home));
  home_path_ = absl::StrCat("/proc/", getpid(), "/fd/", home_.number());
  url_ = absl::StrCat("postgresql:///postgres?host=", home_path_, "&port=5432&user=entitled");
  return absl::OkStatus();
}

absl::Status PrivatePostgres::ChooseUser() {
  if (geteuid() != 0) return absl::OkStatus();
  struct stat home {};
  RETURN_IF_ERROR(Check(fstat(home_.number(), &home) == 0, "read", folder_));
  if (home.st_uid != 0) {
    // One run under sudo must not take a user's database from them.
    user_ = User{home.st_uid, home.st_gid};
    return absl::OkStatus();
  }
  // It is new, or root has copied it. The top goes last, so that a crash leaves this to be done again.
  ASSIGN_OR_RETURN(user_, PostgresUser());
  std::error_code error;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(home_path_, error)) {
    RETURN_IF_ERROR(Check(lchown(entry.path().c_str(), user_->uid, user_->gid) == 0, "hand over", folder_));
  }
  return Check(fchown(home_.number(), user_->uid, user_->gid) == 0, "give PostgreSQL's user", folder_);
}

// Every process of PostgreSQL inherits the descriptor that this returns, and with it the lock. So getting
// the lock proves that none is left from an earlier start, which process ids cannot: they are reused.
absl::StatusOr<Descriptor> PrivatePostgres::AwaitEarlierProcesses(const std::stop_token& stop) const {
  ASSIGN_OR_RETURN(Descriptor home, Descriptor::Open(home_path_, O_RDONLY | O_DIRECTORY));
  if (!Lock(home, absl::Minutes(2), stop)) return Failure("from an earlier start has not stopped");
  // A file that names another path is from a PostgreSQL started by hand, and is for PostgreSQL to judge.
  const std::string pid_file = home_path_ + "/data/postmaster.pid";
  if (const std::string data = ReadPidFile(pid_file).data_folder; data.empty() || data == kChildData) {
    unlink(pid_file.c_str());
    unlinkat(home.number(), ".s.PGSQL.5432.lock", 0);
  }
  return home;
}

absl::StatusOr<std::unique_ptr<Process>> PrivatePostgres::Run(std::vector<std::string> command,
                                                              const Descriptor& home) const {
  ASSIGN_OR_RETURN(const Descriptor input, Descriptor::Open("/dev/null", O_RDONLY));
  const std::string log_path = folder_ + "/postgresql.log";
  ASSIGN_OR_RETURN(const Descriptor log,
                   Descriptor::Open(log_path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW));
  if (struct stat folder{}; geteuid() == 0 && fstat(folder_lock_.number(), &folder) == 0) {
    RETURN_IF_ERROR(Check(fchown(log.number(), folder.st_uid, folder.st_gid) == 0, "hand over", log_path));
  }
  return Process::Start({.command = std::move(command),
                         .environment = {"PATH=/usr/bin:/bin", "TZ=UTC"},
                         .descriptors = {input.number(), log.number(), log.number(), home.number()},
                         .working_folder = "/",
                         .user = user_,
                         // A fast shutdown, which does not wait for clients.
                         .stop_signal = SIGINT});
}

// The cluster is made under another name, so that data/ is either whole or absent after a crash.
absl::Status PrivatePostgres::Initialize(const Descriptor& home) const {
  const std::string draft = home_path_ + "/unfinished";
  std::error_code left_to_initdb;
  std::filesystem::remove_all(draft, left_to_initdb);
  ASSIGN_OR_RETURN(const std::string programs, PostgresPrograms());
  ASSIGN_OR_RETURN(
      const auto initdb,
      Run({programs + "/initdb", absl::StrCat("--pgdata=", kChildHome, "/unfinished"), "--username=entitled",
           "--auth-local=trust", "--auth-host=reject", "--encoding=UTF8", "--locale=C", "--no-instructions"},
          home));
  if (initdb->Wait(absl::InfiniteDuration()) != 0) return Failure("could not be set up");
  const std::string settings = draft + "/postgresql.conf";
  RETURN_IF_ERROR(
      Check((std::ofstream(settings, std::ios::app) << SettingsFor(MemoryBytes()) << std::flush).good(),
            "write to", folder_));
  RETURN_IF_ERROR(Sync(settings));
  RETURN_IF_ERROR(Check(renameat(home.number(), "unfinished", home.number(), "data") == 0, "create",
                        folder_ + "/postgresql/data"));
  RETURN_IF_ERROR(Sync(home_path_));
  return Sync(folder_);
}

// Only the first start may make a cluster. An empty ledger must never stand in for one that has vanished: it
// would show every player nothing, and take every old event for new.
absl::Status PrivatePostgres::EnsureCluster(const Descriptor& home) const {
  const std::string marker = folder_ + "/ledger-created";
  const bool was_created = access(marker.c_str(), F_OK) == 0;
  if (faccessat(home.number(), "data", F_OK, 0) != 0) {
    if (was_created || postgres_ != nullptr) {
      return absl::FailedPreconditionError(absl::StrCat(
          folder_,
          "/postgresql/data is gone, and it held the ledger. Put it back or restore it from a backup. To "
          "start an empty ledger instead, delete ",
          marker));
    }
    RETURN_IF_ERROR(Initialize(home));
  }
  if (was_created) return absl::OkStatus();
  RETURN_IF_ERROR(Descriptor::Open(marker, O_WRONLY | O_CREAT | O_NOFOLLOW).status());
  return Sync(folder_);
}

absl::Status PrivatePostgres::Launch(const std::stop_token& stop) {
  ASSIGN_OR_RETURN(const Descriptor home, AwaitEarlierProcesses(stop));
  RETURN_IF_ERROR(EnsureCluster(home));
  ASSIGN_OR_RETURN(const std::string version, ReadFile(folder_ + "/postgresql/data/PG_VERSION"));
  ASSIGN_OR_RETURN(const std::string programs,
                   PostgresPrograms(std::string(absl::StripAsciiWhitespace(version))));
  // On the command line, these outrank any file.
  ASSIGN_OR_RETURN(postgres_, Run({programs + "/postgres", "-D", kChildData, "-k", kChildHome, "--port=5432",
                                   "--listen_addresses=", "--unix_socket_permissions=0700", "--fsync=on",
                                   "--full_page_writes=on"},
                                  home));
  // Recovery takes as long as it takes.
  while (!postgres_->Wait(kPoll).has_value() && !stop.stop_requested()) {
    const PidFile state = ReadPidFile(home_path_ + "/data/postmaster.pid");
    if (state.ready && state.pid == absl::StrCat(postgres_->pid())) return absl::OkStatus();
  }
  return Failure("did not start");
}

absl::Status PrivatePostgres::Failure(absl::string_view what) const {
  constexpr size_t kTailBytes = 600;
  const std::string path = folder_ + "/postgresql.log";
  std::string log = ReadFile(path).value_or("");
  if (log.size() > kTailBytes) log.erase(0, log.find('\n', log.size() - kTailBytes) + 1);
  return absl::UnavailableError(absl::StrCat("the private PostgreSQL ", what, ". ", path, " ends:\n", log));
}

void PrivatePostgres::Supervise(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::optional<int> exit_code = postgres_->Wait(absl::Milliseconds(100));
    if (!exit_code.has_value()) continue;
    LOG(WARNING) << "the private PostgreSQL ended with status " << *exit_code << "; starting it again";
    if (const absl::Status status = Launch(stop); !status.ok() && !stop.stop_requested()) {
      LOG(ERROR) << status.message();
      absl::SleepFor(absl::Seconds(1));
    }
  }
}

}  // namespace entitled::storage
