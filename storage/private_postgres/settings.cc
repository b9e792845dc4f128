#include "storage/private_postgres/settings.h"

#include <unistd.h>

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/substitute.h"
#include "common/files.h"

namespace entitled::storage {

int64_t MemoryBytes() {
  const int64_t machine = int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGE_SIZE);
  int64_t limit = 0;
  const bool limited = absl::SimpleAtoi(ReadFile("/sys/fs/cgroup/memory.max").value_or(""), &limit);
  return limited ? std::min(machine, limit) : machine;
}

std::string SettingsFor(int64_t memory_bytes) {
  // A quarter is what PostgreSQL's manual suggests.
  const int64_t buffer_megabytes = std::clamp<int64_t>((memory_bytes >> 20) / 4, 128, 4096);
  return absl::Substitute(R"(
# Writes land on random index pages: keep those in memory, and log each one whole as seldom as possible.
shared_buffers = $0MB
max_wal_size = $1MB
checkpoint_timeout = 15min
random_page_cost = 1.1
jit = off
autovacuum_vacuum_scale_factor = 0.05
# Statements and error details can hold purchase tokens.
log_min_error_statement = panic
log_error_verbosity = terse
log_checkpoints = off
)",
                          buffer_megabytes, std::max<int64_t>(4 * buffer_megabytes, 1024));
}

}  // namespace entitled::storage
