#include "storage/private_postgres/private_postgres.h"

#include <filesystem>
#include <fstream>

#include "common/files.h"
#include "storage/private_postgres/installation.h"
#include "storage/private_postgres/settings.h"
#include "tests/support/database.h"
#include "tests/support/matchers.h"
#include "tests/support/program.h"

namespace entitled::test {
namespace {

using storage::PrivatePostgres;

pid_t PostmasterOf(const std::string& folder) {
  return std::stoi(Must(ReadFile(folder + "/postgresql/data/postmaster.pid")));
}

TEST(PrivatePostgres, WorksInALongOddFolderThatOnlyWeCanEnterAndListensOnNoPort) {
  const TempFolder parent;
  const std::string folder = parent.Path("it's a \"$folder\", 100% é\n/" + std::string(200, 'x'));
  const auto postgres = Must(PrivatePostgres::Start(folder));
  const Database database(postgres->url());

  EXPECT_EQ(database.Value("SHOW listen_addresses"), "");
  EXPECT_EQ(database.Value("SHOW fsync"), "on");
  EXPECT_EQ(std::filesystem::status(folder + "/postgresql").permissions(), std::filesystem::perms::owner_all);
  EXPECT_THAT(PrivatePostgres::Start(folder),
              FailsWith(absl::StatusCode::kFailedPrecondition, "in use by another server"));
  EXPECT_EQ(database.Value("SELECT 1"), "1");
}

TEST(PrivatePostgres, TakesAQuarterOfTheMemoryWithinBounds) {
  using testing::HasSubstr;
  EXPECT_THAT(storage::SettingsFor(int64_t{256} << 20), HasSubstr("= 128MB\nmax_wal_size = 1024MB\n"));
  EXPECT_THAT(storage::SettingsFor(int64_t{2} << 30), HasSubstr("= 512MB\nmax_wal_size = 2048MB\n"));
  EXPECT_THAT(storage::SettingsFor(int64_t{1} << 40), HasSubstr("= 4096MB\nmax_wal_size = 16384MB\n"));
}

TEST(PrivatePostgres, KeepsItsDataThroughAnUnfinishedSetUpACrashAndAReusedProcessId) {
  const TempFolder folder;
  std::filesystem::create_directories(folder.Path("postgresql/unfinished/base"));
  auto postgres = Must(PrivatePostgres::Start(folder.path()));
  const Database database(postgres->url());
  database.Query("CREATE TABLE kept AS SELECT 7 AS n");

  const pid_t first = PostmasterOf(folder.path());
  const std::string pid_file = folder.Read("postgresql/data/postmaster.pid");
  kill(first, SIGKILL);
  EXPECT_TRUE(Eventually([&] { return kill(first, 0) != 0 && database.TryQuery("TABLE kept").ok(); }));

  const pid_t second = PostmasterOf(folder.path());
  postgres.reset();
  EXPECT_NE(kill(second, 0), 0);

  // After a power cut the file stays, and its id may go to any process.
  const Program stranger({"sleep", "600"}, {.user = Must(storage::PostgresUser())});
  folder.Write("postgresql/data/postmaster.pid",
               absl::StrCat(stranger.pid(), pid_file.substr(pid_file.find('\n'))));
  postgres = Must(PrivatePostgres::Start(folder.path()));
  EXPECT_EQ(Database(postgres->url()).Value("TABLE kept"), "7");
  EXPECT_TRUE(stranger.running());

  postgres.reset();
  std::ofstream(folder.Path("postgresql/data/postgresql.conf"), std::ios::app) << "no_such_setting = 1\n";
  EXPECT_THAT(PrivatePostgres::Start(folder.path()),
              FailsWith(absl::StatusCode::kUnavailable, "no_such_setting"));
}

TEST(PrivatePostgres, NeverStartsAnEmptyLedgerInPlaceOfOneThatIsGone) {
  const TempFolder folder;
  Must(PrivatePostgres::Start(folder.path()));
  for (const char* gone : {"postgresql/data", "postgresql"}) {
    std::filesystem::remove_all(folder.Path(gone));
    EXPECT_THAT(PrivatePostgres::Start(folder.path()),
                FailsWith(absl::StatusCode::kFailedPrecondition, "postgresql/data is gone"));
  }
  std::filesystem::remove(folder.Path("ledger-created"));
  EXPECT_THAT(PrivatePostgres::Start(folder.path()).status(), IsOk());
}

TEST(PrivatePostgres, NamesAFolderThatCannotBeMade) {
  const TempFolder folder;
  const std::string file = folder.Write("file", "");
  EXPECT_THAT(PrivatePostgres::Start(file).status().ToString(), testing::HasSubstr(file));
}

TEST(TestDatabases, AreSeparate) {
  Database::Create().Query("CREATE TABLE once ()");
  EXPECT_THAT(Database::Create().TryQuery("CREATE TABLE once ()"), IsOk());
}

}  // namespace
}  // namespace entitled::test
