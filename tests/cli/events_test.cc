#include <algorithm>

#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

class EventCommands : public testing::Test {
 protected:
  std::string Purchase() const { return LineOf(PurchaseEvent(player)); }

  const Ctl ctl;
  const std::string player = UniqueId("player");
};

TEST_F(EventCommands, BadLinesAreReportedByNumberAndSpareTheRest) {
  v1::StoreEvent no_time = PurchaseEvent(player);
  no_time.clear_event_time();
  const TempFolder folder;
  const std::string file = folder.Write(
      "events.jsonl", absl::StrCat(Purchase(), "\n{\"store\":\n\n", LineOf(no_time), "\n{\"stoor\":1}\n",
                                   std::string(2 << 20, 'x'), "\n", std::string(5000, '['), "\n",
                                   LineOf(PurchaseEvent("")), "\n", Purchase(), "\n"));
  const Finished first = ctl.Try({"events", "import", file});
  EXPECT_THAT(first, Exits(1, "2 applied, 0 duplicate, 1 parked, 5 rejected"));
  EXPECT_THAT(Ctl::LinesOf(first.err),
              ElementsAre(HasSubstr("line 2: "), AllOf(HasSubstr("line 4: "), HasSubstr("event_time")),
                          AllOf(HasSubstr("line 5: "), HasSubstr("stoor")), "line 6: it is longer than 1 MiB",
                          HasSubstr("line 7: ")));
  EXPECT_THAT(ctl.Try({"events", "import", file, "--json"}),
              Exits(1, R"({"applied":0,"duplicate":3,"parked":0,"rejected":5})"));
  EXPECT_EQ(NetBalance(ctl.client(), player), 200);
}

TEST_F(EventCommands, LineNumbersHoldAcrossBatches) {
  std::string file;
  for (int line = 1; line <= 1200; ++line) file += (line % 501 == 0 ? "{}" : Purchase()) + "\r\n";
  const Finished run = ctl.Try({"events", "import", "-"}, file);
  EXPECT_THAT(Ctl::LinesOf(run.err), ElementsAre(HasSubstr("line 501: "), HasSubstr("line 1002: ")));
  EXPECT_EQ(NetBalance(ctl.client(), player), 119'800);
}

TEST_F(EventCommands, AFileIsReadHoweverItWasSaved) {
  const std::string mark = "\xEF\xBB\xBF";
  const std::string file = absl::StrCat(mark, "\r\n", mark, Purchase(), "\r\n \t\r\n  ", Purchase(), " \r",
                                        Purchase(), "\n\n", Purchase());
  EXPECT_EQ(ctl({"events", "import", "-"}, file), "4 applied, 0 duplicate, 0 parked, 0 rejected\n");
}

TEST_F(EventCommands, ATimeMayBeSpelledAnyWayThatNamesItsZone) {
  const auto import_at = [&](const std::string& time, const std::string& id) {
    return ctl.Try(
        {"events", "import", "-"},
        absl::StrCat(
            R"({"store": "app_store", "environment": "sandbox", "app_id": "times", "type": "notice", )",
            R"("event_id": ")", id, R"(", "event_time": ")", time, R"("})"));
  };
  for (const char* time :
       {"2025-03-01 10:00:00.5Z", "2025-03-01 19:00:00.5+09", "2025-03-01T05:00:00.5-0500"}) {
    const std::string id = UniqueId("event");
    EXPECT_THAT(import_at(time, id), Exits(0));
    EXPECT_THAT(ctl({"events", "show", "app_store", "times", id, "--json"}),
                HasSubstr("2025-03-01T10:00:00.500Z"));
  }
  EXPECT_THAT(import_at("2025-03-01 10:00:00", "no-zone"), Exits(1, "event_time"));
  EXPECT_THAT(import_at("03/01/2025", "ambiguous"), Exits(1, "event_time"));
}

TEST_F(EventCommands, LargePayloadsAreSplitAmongCalls) {
  std::string file;
  for (int i = 0; i < 270; ++i) {
    v1::StoreEvent event = PurchaseEvent(player);
    event.set_raw_payload(std::string(64 << 10, 'p'));
    file += LineOf(event) + "\n";
  }
  EXPECT_THAT(ctl({"events", "import", "-"}, file), HasSubstr("270 applied"));
}

TEST_F(EventCommands, AFileThatCannotBeReadIsNamed) {
  const TempFolder folder;
  EXPECT_THAT(ctl.Try({"events", "import", folder.Path("absent")}), Exits(2, "absent: No such file"));
  EXPECT_THAT(ctl.Try({"events", "import", folder.path()}), Exits(2, "Is a directory"));
}

TEST_F(EventCommands, WithSandboxNoProductionEventIsImported) {
  EXPECT_THAT(ctl.Try({"--sandbox", "events", "import", "-"}, Purchase()),
              Exits(1, "line 1: it is a PRODUCTION"));
  EXPECT_EQ(NetBalance(ctl.client(), player), 0);
}

TEST_F(EventCommands, AProgressBarIsShownOnATerminalOnly) {
  const TempFolder folder;
  const std::string file = folder.Write("events.jsonl", Purchase());
  EXPECT_THAT(ctl.Try({"events", "import", file}).err, IsEmpty());
  std::string command;
  for (const std::string& word : ctl.CommandLine({"events", "import", file})) command += "'" + word + "' ";
  EXPECT_THAT(MustRun({"script", "-qec", command, "/dev/null"}), HasSubstr("###] 100%"));
}

TEST_F(EventCommands, AnExportRebuildsThePurchasesOnAnotherServer) {
  const Server source;
  const Server target;
  v1::StoreEvent refunded = PurchaseEvent(player);
  refunded.set_raw_payload(std::string("\0\xFF\n", 3));
  std::string file = LineOf(refunded) + "\n" + LineOf(FollowUp(refunded, v1::StoreEvent::REFUND));
  for (int i = 0; i < 1050; ++i) file += "\n" + Purchase();
  Ctl{source}({"events", "import", "-"}, file);

  Ctl{target}({"events", "import", "-"}, Ctl(source).Try({"events", "export"}).out);
  EXPECT_EQ(NetBalance(target.client(), player), 105'000);
  const auto exported = [](const Server& server) {
    std::vector<std::string> lines = Ctl::LinesOf(Ctl{server}({"events", "export"}));
    std::sort(lines.begin(), lines.end());
    return lines;
  };
  EXPECT_THAT(exported(target), AllOf(SizeIs(1052), testing::Contains(HasSubstr(R"("raw_payload":"AP8K")"))));
  EXPECT_EQ(exported(target), exported(source));
}

TEST_F(EventCommands, AnExportThatCannotBeWrittenFails) {
  ctl({"events", "import", "-"}, Purchase());
  Ctl::Words line = ctl.CommandLine({"events", "export"});
  line.insert(line.begin(), {"sh", "-c", R"(exec "$@" >/dev/full)", "sh"});
  EXPECT_THAT(RunProgram(line), Exits(7, "cannot write"));
}

TEST_F(EventCommands, OneEventIsShownWithWhatItPosted) {
  const v1::StoreEvent event = PurchaseEvent(player);
  const auto ask = [&](const std::string& verb) {
    return ctl.Try({"events", verb, "App-Store", event.app_id(), event.event_id()});
  };
  EXPECT_THAT(ask("check"), Exits(1, "Not stored"));
  EXPECT_THAT(ask("show"), Exits(3));
  Ingest(ctl.client(), event);
  EXPECT_THAT(ask("check"), Exits(0, "Stored"));
  EXPECT_THAT(ask("show"), Exits(0, "Posted: +100 gem for " + player));
}

}  // namespace
}  // namespace entitled::test
