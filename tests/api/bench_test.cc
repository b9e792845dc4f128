#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> TinyBench(const Server& server, const std::vector<std::string>& more) {
  std::vector<std::string> command = {BinaryPath("entitled-bench"),
                                      "--server",
                                      server.address(),
                                      "--seconds=0.02",
                                      "--accounts=50",
                                      "--in-flight=8",
                                      "--events=500"};
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

TEST(Benchmark, EveryWorkloadRunsAndLeavesTheBalancesRightAndNoSchemaBehind) {
  const Server server({.catalog = ""});
  EXPECT_THAT(MustRun(TinyBench(server, {"creator", "fill", "history", "breadth"})),
              testing::AllOf(HasSubstr("with history"), HasSubstr("EraseAccount"),
                             HasSubstr("Every balance is right")));
  EXPECT_THAT(MustRun(TinyBench(server, {"--database", server.database().url()})),
              testing::AllOf(HasSubstr("x function"), HasSubstr("x point read"),
                             HasSubstr("Every balance is right")));
  EXPECT_THAT(MustRun(TinyBench(server, {"import"})), HasSubstr("during import"));
  EXPECT_THAT(MustRun(TinyBench(server, {"--expiring=50", "economy", "expiry", "unwind"})),
              testing::AllOf(HasSubstr("Tips, one creator"), HasSubstr("expired, all written"),
                             HasSubstr("100 gifts of its own"), HasSubstr("Every balance is right")));
  EXPECT_EQ(server.database().Value("SELECT count(*) FROM pg_namespace WHERE nspname LIKE 'bench%'"), "0");
}

TEST(Benchmark, ItRefusesAServerWithACatalogOfItsOwn) {
  const Server server;
  const Finished finished = RunProgram(TinyBench(server, {}));
  EXPECT_EQ(finished.exit_code, 1);
  EXPECT_THAT(finished.err, HasSubstr("--catalog"));
  EXPECT_THAT(server.client().GetCatalog({}), Has("version: 1"));
  EXPECT_EQ(server.database().Value("SELECT count(*) FROM events"), "0");
}

}  // namespace
}  // namespace entitled::test
