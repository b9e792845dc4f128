#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "storage/postgres/session.h"
#include "storage/records/working_set.h"

namespace entitled::storage {

// Loads and saves working sets over one connection. Not thread-safe. Errors are as for Session.
//
// Loads take no locks. Save fails with ABORTED if a purchase, account or task that the set changed, or the
// catalog, has changed since it was loaded, or if a row that it adds has appeared.
class Repository {
 public:
  explicit Repository(SessionOptions options) : session_(std::move(options)) {}

  // Loads the head and all that the set has missed, in one round trip.
  absl::Status Load(WorkingSet& set);

  // Writes the set's changes and commits durably, in one round trip. With no changes it writes nothing.
  absl::Status Save(WorkingSet& set);

  // Begins a transaction that holds the locks of the rows that `lost` tried to change, so that the next try
  // can't lose the same race.
  absl::Status LockRowsOf(WorkingSet& lost);

  // Begins a transaction in which loads all see one moment.
  absl::Status BeginSnapshot();

  // Ends whatever transaction is open without committing it.
  void End();

  bool in_transaction() const { return in_transaction_; }
  Session& session() { return session_; }

 private:
  void PrependBegin(std::vector<Statement>& statements) const;
  absl::Status RunLocking(const std::vector<Statement>& statements);

  Session session_;
  bool in_transaction_ = false;
  // Names that this connection has recorded as in use.
  std::set<std::pair<bool, std::string>> names_in_use_;
  int64_t names_generation_ = 0;
};

// Sessions that write go by this name, by which a stalled one is found.
inline constexpr const char* kWriterApplicationName = "entitled-writer";

}  // namespace entitled::storage
