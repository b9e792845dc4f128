#pragma once

#include <atomic>
#include <string>
#include <thread>

#include "tests/support/files.h"

namespace entitled::test {

// What to do to the next connection that commits.
enum class Cut {
  kNever,
  // The caller cannot tell these two apart.
  kBeforeCommitArrives,
  kAfterCommitArrives,
  // The connection stays open and COMMIT never arrives, as when a machine vanishes with all its locks held.
  kSilently,
};

// A proxy in front of PostgreSQL, which can cut a connection during COMMIT.
class CommitCutter {
 public:
  // `target` is the path of a Unix socket, or IPV4:PORT. A cut sets `order` back to kNever.
  CommitCutter(std::string target, std::atomic<Cut>& order);
  ~CommitCutter();

  // The host to give libpq, with port 5432.
  const std::string& host() const { return folder_.path(); }

 private:
  void Accept();
  void Relay(int client);

  const std::string target_;
  std::atomic<Cut>& order_;
  TempFolder folder_{"/tmp"};
  int listener_ = -1;
  std::atomic<bool> stopping_ = false;
  std::thread acceptor_;
};

}  // namespace entitled::test
