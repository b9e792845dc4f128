#include "storage/postgres/pooler.h"

#include <soci/postgresql/soci-postgresql.h>
#include <soci/soci.h>

#include <array>
#include <set>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "storage/postgres/connection_string.h"

namespace entitled::storage {

// Two connections ask in turn which process serves them. With sessions of their own, each always hears the
// same one, and not the other's. These are not Sessions, whose settings would stay behind in a shared pool.
absl::Status CheckSessionsAreNotShared(const std::string& url) {
  ASSIGN_OR_RETURN(const std::string full_url, ConnectionString(url));
  std::array<std::set<int>, 2> processes;
  try {
    std::array connections = {soci::session(soci::postgresql, full_url),
                              soci::session(soci::postgresql, full_url)};
    for (const size_t i : {0U, 0U, 1U, 1U, 0U, 1U, 0U, 0U, 1U, 1U}) {
      int process = 0;
      connections.at(i) << "SELECT pg_backend_pid()", soci::into(process);
      processes.at(i).insert(process);
    }
  } catch (const soci::soci_error& error) {
    return absl::UnavailableError(absl::StripAsciiWhitespace(error.get_error_message()));
  }
  if (processes[0].size() == 1 && processes[1].size() == 1 && processes[0] != processes[1])
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      "the database is behind a pooler in transaction mode, which shares sessions between clients; connect "
      "directly, or give PgBouncer pool_mode = session");
}

}  // namespace entitled::storage
