#include "storage/private_postgres/installation.h"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace entitled::storage {

absl::StatusOr<std::string> PostgresPrograms(const std::string& major_version) {
  constexpr const char* kVersions = "/usr/lib/postgresql/";
  int newest = 0;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(kVersions, missing)) {
    const std::string name = entry.path().filename();
    int version = 0;
    // A client package has a folder here too.
    if ((major_version.empty() || name == major_version) && absl::SimpleAtoi(name, &version) &&
        exists(entry.path() / "bin/postgres", missing)) {
      newest = std::max(newest, version);
    }
  }
  if (newest > 0) return absl::StrCat(kVersions, newest, "/bin");
  return absl::FailedPreconditionError(absl::StrCat("PostgreSQL's server is not in ", kVersions,
                                                    ": install the package postgresql",
                                                    major_version.empty() ? "" : "-", major_version));
}

absl::StatusOr<std::optional<User>> PostgresUser() {
  if (geteuid() != 0) return std::optional<User>();
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 16384> strings{};
  getpwnam_r("postgres", &entry, strings.data(), strings.size(), &found);
  if (found == nullptr) {
    return absl::FailedPreconditionError(
        "PostgreSQL cannot run as root, and there is no user postgres: install the package postgresql");
  }
  return std::optional<User>({entry.pw_uid, entry.pw_gid});
}

}  // namespace entitled::storage
