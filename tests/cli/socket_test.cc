#include <sys/stat.h>

#include <csignal>
#include <optional>

#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

// tests/install/access tries the socket as other users.
class UnixSocket : public testing::Test {
 protected:
  const TempFolder folder;
  const std::string path = folder.Path("run/entitled.sock");
  const ServerOptions options = {.database = Database::Create(), .listen = "unix:" + path, .flags = {}};
};

TEST_F(UnixSocket, ItNeedsNoTlsAndOnlyItsUserAndGroupMayWriteToIt) {
  const mode_t usual_umask = umask(0);
  const Server server(options);
  umask(usual_umask);
  EXPECT_EQ(server.address(), options.listen);
  struct stat socket {};
  ASSERT_EQ(stat(path.c_str(), &socket), 0);
  EXPECT_EQ(socket.st_mode & ALLPERMS, 0660);
  EXPECT_THAT(Ctl(server)({"drill"}), HasSubstr("Passed"));
}

TEST_F(UnixSocket, ASecondServerCannotTakeItUntilTheFirstHasDied) {
  const Server first(options);
  const Finished second =
      RunProgram({BinaryPath("entitled"), "--listen", options.listen, "--database", first.database().url()});
  EXPECT_THAT(second, Exits(1, "another server is using it"));
  Ctl{first}({"account", "grant", "player", "gem=5"});
  first.program().Stop(SIGKILL);
  const Server third(options);
  EXPECT_EQ(NetBalance(third.client(), "player"), 5);
}

TEST_F(UnixSocket, AFollowerOfTheFeedOutlastsARestart) {
  std::optional<Server> server(std::in_place, options);
  Ctl{*server}({"account", "grant", "player", "gem=1"});
  const Program follower(Ctl(*server).CommandLine({"feed", "follow", "--limit", "2"}));
  follower.AwaitLine("CURSOR");
  server.emplace(options);
  Ctl{*server}({"account", "grant", "player", "gem=2"});
  EXPECT_EQ(follower.Wait(), 0);
  EXPECT_THAT(follower.out(), AllOf(HasSubstr("+1 gem"), HasSubstr("+2 gem")));
}

}  // namespace
}  // namespace entitled::test
