#include <csignal>

#include "absl/strings/str_split.h"
#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

// The names under "Subcommands:" in a help page.
std::vector<std::string> SubcommandsIn(const std::string& help) {
  std::vector<std::string> names;
  const size_t start = help.find("Subcommands:\n");
  if (start == std::string::npos) return names;
  for (const std::string& line : Ctl::LinesOf(help.substr(start, help.find("\n\n", start) - start))) {
    if (line[0] == ' ') names.emplace_back(*absl::StrSplit(line, ' ', absl::SkipEmpty()).begin());
  }
  return names;
}

TEST(Entitlectl, EveryCommandHasAnExampleAndIsInTheManual) {
  const Ctl ctl;
  const std::string manual = Must(ReadFile(SourcePath("docs/cli.md")));
  const std::vector<std::string> nouns = SubcommandsIn(ctl({"--help"}));
  EXPECT_THAT(nouns, testing::Contains("account"));
  for (const std::string& noun : nouns) {
    EXPECT_THAT(manual, HasSubstr("| `" + noun + "` |"));
    for (const std::string& verb : SubcommandsIn(ctl({noun, "--help"}))) {
      EXPECT_THAT(ctl({noun, verb, "--help"}),
                  HasSubstr(absl::StrCat("Example:\n entitlectl ", noun, " ", verb)));
      EXPECT_THAT(manual, HasSubstr("`" + verb + "`"));
    }
  }
}

TEST(Entitlectl, AMistakeOnTheCommandLineIsNamed) {
  const Ctl ctl;
  EXPECT_THAT(ctl.Try({"account"}), Exits(2, "explain"));
  EXPECT_THAT(ctl.Try({"acount", "show"}), Exits(2, "acount"));
  EXPECT_THAT(ctl.Try({"account", "show"}), Exits(2, "ACCOUNT is required"));
  EXPECT_THAT(ctl.Try({"account", "show", "\xFF"}), Exits(2, R"("\xff" is not UTF-8)"));
  EXPECT_THAT(ctl.Try({"account", "grant", "a", "100"}), Exits(2, "gem=100"));
  EXPECT_THAT(ctl.Try({"account", "grant", "a", "gem=1,000"}), Exits(2, "1,000"));
  EXPECT_THAT(ctl.Try({"account", "entries", "a", "--limit", "0"}), Exits(2));
  EXPECT_THAT(ctl.Try({"purchases", "show", "my shop", "1"}), Exits(2, "is not app_store, play_store"));
  EXPECT_THAT(ctl.Try({"drill", "--timeout", "soon"}), Exits(2, "--timeout"));
}

TEST(Entitlectl, AnIdIsTakenAsItIsTyped) {
  const Ctl ctl;
  for (const std::string& id : {UniqueId("-dash"), "[" + UniqueId("a,b") + "]", std::string("catalog")}) {
    ctl({"account", "grant", "--", id, "gem=3"});
    EXPECT_EQ(NetBalance(ctl.client(), id), 3);
    EXPECT_THAT(ctl({"account", "entries", "--", id}), HasSubstr("+3 gem"));
  }
}

TEST(Entitlectl, UsersTextCannotDriveTheTerminal) {
  const Ctl ctl;
  const std::string player = UniqueId("player");
  const std::string right_to_left = {'\xE2', '\x80', '\xAE'};
  ctl({"account", "grant", player, "gem=1", "--reason", "剣" + right_to_left + "a"});
  EXPECT_THAT(ctl({"account", "entries", player}), HasSubstr("剣\\u202ea"));
  EXPECT_THAT(ctl.Try({"account", "grant", player, "\x1b[2J\xC2\x9B"}), Exits(2, "\\x1b[2J\\u009b"));
}

TEST(Entitlectl, ColumnsLineUpUnderWideCharacters) {
  const std::vector<std::string> lines = Ctl::LinesOf(Ctl().Try({"account", "balances", "勇者勇者勇者"}).out);
  EXPECT_THAT(lines.at(0), testing::StartsWith("ACCOUNT       CURRENCY"));
  EXPECT_THAT(lines.at(1), testing::StartsWith("勇者勇者勇者  gem"));
}

TEST(Entitlectl, WithoutAnAnswerItSaysHowToRepeatSafely) {
  const Server server;
  const Ctl ctl(server);
  server.program().Signal(SIGSTOP);
  const Finished unanswered = ctl.Try({"account", "grant", "player", "gem=5", "--timeout", "200ms"});
  server.program().Signal(SIGCONT);
  ASSERT_THAT(unanswered, Exits(6, "add --request-id "));
  const std::string advice = Ctl::LinesOf(unanswered.err).back();
  ctl({"account", "grant", "player", "gem=5", "--request-id", advice.substr(advice.rfind(' ') + 1)});
  EXPECT_EQ(NetBalance(server.client(), "player"), 5);
}

TEST(Entitlectl, TakesItsAddressAndCertificatesFromTheEnvironment) {
  const TempFolder certs;
  MustRun({SourcePath("scripts/dev-certs"), certs.path()});
  const Server server(
      {.flags = {"--tls-ca", certs.Path("ca.pem"), "--tls-cert", certs.Path("server.pem"), "--tls-key",
                 certs.Path("server.key"), "--policy", SourcePath("examples/policy.json")}});
  const auto run_as = [&](const std::string& who, Ctl::Words words) {
    words.insert(words.begin(), BinaryPath("entitlectl"));
    return RunProgram(words, {.environment = {"ENTITLED_SERVER=" + server.address(),
                                              "ENTITLED_TLS_CA=" + certs.Path("ca.pem"),
                                              "ENTITLED_TLS_CERT=" + certs.Path(who + ".pem"),
                                              "ENTITLED_TLS_KEY=" + certs.Path(who + ".key")}});
  };
  EXPECT_THAT(run_as("admin", {"drill"}), Exits(0, "Passed"));
  EXPECT_THAT(run_as("edge", {"account", "grant", "player", "gem=1"}), Exits(5));
  EXPECT_THAT(run_as("absent", {"drill"}), Exits(2, "absent.pem"));
}

}  // namespace
}  // namespace entitled::test
