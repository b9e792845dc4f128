#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "storage/private_postgres/descriptor.h"
#include "storage/private_postgres/process.h"

namespace entitled::storage {

// A PostgreSQL of our own, in a folder:
//
//   ledger-created               an empty file, by which a lost cluster is told from a first start
//   postgresql.log
//   postgresql/                  mode 0700, which is all that guards the socket
//   postgresql/.s.PGSQL.5432     the only way in: user entitled, database postgres
//   postgresql/data/             the cluster
//
// It is started again if it dies, and stops when this object or this process ends.
class PrivatePostgres {
 public:
  // Creates what is missing, and returns once connections are accepted. Refuses a folder that is in use, or
  // that has lost its cluster.
  static absl::StatusOr<std::unique_ptr<PrivatePostgres>> Start(const std::string& folder);
  ~PrivatePostgres();

  // For libpq, in any process of this user, while this object lives.
  const std::string& url() const { return url_; }

 private:
  PrivatePostgres() = default;

  absl::Status TakeFolder(const std::string& folder);
  absl::Status ChooseUser();
  absl::StatusOr<Descriptor> AwaitEarlierProcesses(const std::stop_token& stop) const;
  absl::StatusOr<std::unique_ptr<Process>> Run(std::vector<std::string> command,
                                               const Descriptor& home) const;
  absl::Status Initialize(const Descriptor& home) const;
  absl::Status EnsureCluster(const Descriptor& home) const;
  absl::Status Launch(const std::stop_token& stop);
  absl::Status Failure(absl::string_view what) const;
  void Supervise(const std::stop_token& stop);

  std::string folder_;
  Descriptor folder_lock_;
  // The folder postgresql/, and a short path to it.
  Descriptor home_;
  std::string home_path_;
  std::string url_;
  std::optional<User> user_;
  std::unique_ptr<Process> postgres_;
  std::jthread supervisor_;
};

}  // namespace entitled::storage
