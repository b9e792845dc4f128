// The forms of CSV that the imports read, and those that they refuse.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

class CsvForms : public testing::Test {
 protected:
  // Each @ in the file stands for this test's player.
  Finished DryRun(const std::string& file, Ctl::Words flags = {}) const {
    flags.insert(flags.begin(), {"balances", "import", "-", "--dry-run"});
    return ctl.Try(flags, absl::StrReplaceAll(file, {{"@", player}}));
  }

  Finished WithPaid(const std::string& cell, Ctl::Words flags = {}) const {
    return DryRun(absl::StrCat("account_id;currency;paid\n@;gem;", cell, "\n"), std::move(flags));
  }

  Finished WithId(const std::string& cell, Ctl::Words flags = {}) const {
    return DryRun(absl::StrCat("account_id;currency;paid\n", cell, ";gem;1\n"), std::move(flags));
  }

  const Ctl ctl;
  const std::string player = UniqueId("player");
};

TEST_F(CsvForms, DatabasesAndSpreadsheetsFilesAllGiveTheSameBalance) {
  for (const char* file : {
           "account_id,currency,paid,free\n@,gem,1200,5",
           "\xEF\xBB\xBF\"Account ID\";\"Currency\";\"Paid\";\"Free\"\r\n\"@\";\"gem\";\"1200\";\"5\"\r\n",
           "FREE\tdebt\tPaid\tcurrency\taccountId\r5\t\t1200\tgem\t@\r",
           "sep=;\nWallets, June;;;\n;;;\n\naccount_id;currency;paid;free\n\n;;;\n @ ; gem ; 1200 ; 5 \n\n",
           "Account\nplayer_id,note,currency,paid,free,debt\n@,\"two\nlines, "
           "\"\"quoted\"\"\",gem,1200,5,NULL\n",
           "account_id,currency,paid,free,balance\n@,gem,1200,5,1205\naccount_id,currency,paid,free,"
           "balance\n",
       }) {
    EXPECT_THAT(DryRun(file), Exits(0, "gem 1 1200 5 0 1205\n1 to apply")) << file;
  }
}

TEST_F(CsvForms, NumbersAreReadInAnyLocaleWhereTheyHaveOneMeaning) {
  for (const char* cell : {"1234567", "+1234567", "1,234,567", "1.234.567", "1 234 567",
                           "1\u00A0234\u00A0567", "1'234'567", "12,34,567", "1234567.00", "1.234.567,0"}) {
    EXPECT_THAT(WithPaid(cell), Exits(0, "gem 1 1234567 0")) << cell;
  }
  EXPECT_THAT(WithPaid("1,234"), Exits(1, R"(line 2: paid "1,234" is ambiguous; if it means 1234, )"
                                          "write it so or add --decimal point"));
  EXPECT_THAT(WithPaid("1.000"), Exits(1, "if it means 1000, write it so or add --decimal comma"));
  EXPECT_THAT(WithPaid("1,234", {"--decimal", "point"}), Exits(0, "gem 1 1234 0"));
  EXPECT_THAT(WithPaid("1.000", {"--decimal", "comma"}), Exits(0, "gem 1 1000 0"));
  EXPECT_THAT(WithPaid("1.000", {"--decimal", "point"}), Exits(0, "gem 1 1 0"));
  EXPECT_THAT(WithPaid("12.5"), Exits(1, "is not a whole number"));
  EXPECT_THAT(WithPaid("1.23457E+11"), Exits(1, "may have lost digits"));
  EXPECT_THAT(WithPaid("99999999999999999999"), Exits(1, "is too large"));
  EXPECT_THAT(WithPaid(""), Exits(1, "must have a number"));
  for (const char* cell : {"5 gems", "-", "1,2,3", "1 23", "(5", "."})
    EXPECT_THAT(WithPaid(cell), Exits(1, "is not a number")) << cell;
}

TEST_F(CsvForms, AnIdThatASpreadsheetChangedIsRefusedByLine) {
  for (const char* id : {"7.65612E+16", "7,65612E+16", "8E+16", "7.65612e16"})
    EXPECT_THAT(WithId(id, {"--trust-ids"}),
                Exits(1, absl::StrCat("line 2: account_id \"", id, "\" was rounded")));
  for (const char* id : {"1001.0", "1,001", "'1001", "#N/A", "Total", "bob\u00A0"}) {
    EXPECT_THAT(WithId(id), Exits(1, "--trust-ids")) << id;
    EXPECT_THAT(WithId(id, {"--trust-ids"}), Exits(0)) << id;
  }
  for (const char* id : {"7656e16", "76561197960287930", "1.5", "007"})
    EXPECT_THAT(WithId(id), Exits(0)) << id;
  EXPECT_THAT(WithId("NULL"), Exits(1, "has no value"));
}

TEST_F(CsvForms, LongIdsThatAllEndInZerosHaveLostTheirDigits) {
  std::string file = "account_id,currency,paid\n";
  for (int i = 1; i <= 5; ++i) absl::StrAppend(&file, "76561197960287", i, "00,gem,1\n");
  EXPECT_THAT(DryRun(file), Exits(2, "zeros after its 15th digit"));
  EXPECT_THAT(DryRun(file + "76561197960287931,gem,1\n"), Exits(0, "6 to apply"));
}

TEST_F(CsvForms, ABadRowIsNamedByTheLineOnWhichItStarts) {
  const Finished run = DryRun(
      "account_id,note,currency,paid\r\n\r\n@,\"a\r\nb\",gem,1\r\n@-2,,gem,1,234\r\n@-3,,gem\r\n"
      "\"\x1b[2J\xE9\",,gem,1\r\n@-4,,ruby,1\r\n");
  EXPECT_THAT(run, Exits(1, "1 to apply, 0 duplicate, 4 rejected"));
  EXPECT_THAT(
      Ctl::LinesOf(run.err),
      ElementsAre("Ignored columns: note", HasSubstr("line 5: the header has 4 cells and this row has 5"),
                  HasSubstr("line 6: the header has 4 cells and this row has 3"),
                  HasSubstr(R"(line 7: account_id "\x1b[2J\xe9" is not UTF-8)"),
                  AllOf(HasSubstr("line 8: "), HasSubstr("ruby"))));
}

TEST_F(CsvForms, AFileThatCouldBeMisreadIsRefusedWhole) {
  EXPECT_THAT(DryRun(""), Exits(2, "no header was found"));
  EXPECT_THAT(DryRun("@,gem,5\n"), Exits(2, "no header was found"));
  EXPECT_THAT(DryRun(std::string("\xFF\xFEx\0", 4)), Exits(2, "UTF-16"));
  EXPECT_THAT(DryRun("account_id,paid\n@,5\n"), Exits(2, "--currency"));
  EXPECT_THAT(DryRun("account_id,currency,paid\n", {"--currency", "gem"}),
              Exits(2, "both the file and a flag"));
  EXPECT_THAT(DryRun("account_id,currency,paid,cost,price_currency\n"), Exits(2, "--column price=TITLE"));
  EXPECT_THAT(DryRun("account_id,user_id,currency,paid\n"), Exits(2, "both mean account_id"));
  EXPECT_THAT(DryRun("1001,gem,5\naccount_id,currency,paid\n"), Exits(2, "line 1 above it looks like data"));
  EXPECT_THAT(DryRun("account_id,currency,paid\n\"" + std::string(2 << 20, 'x')),
              Exits(2, "line 2: the row is longer than 1 MiB"));
  EXPECT_THAT(ctl.Try({"balances", "import", "/no/such.csv"}), Exits(2, "cannot read"));
}

TEST_F(CsvForms, AColumnWithAnotherTitleIsChosenAndNeverPassedOver) {
  const std::string file = "SteamID,paid gems,free\n@,7,2\n";
  Ctl::Words flags = {"--column", "account_id=steam id", "--currency", "gem"};
  EXPECT_THAT(DryRun(file, flags), Exits(2, "add --column 'paid=paid gems'"));
  flags.insert(flags.end(), {"--column", "paid=paid gems"});
  EXPECT_THAT(DryRun(file, flags), Exits(0, "gem 1 7 2 0 9"));
  flags.back() = "paid=";
  EXPECT_THAT(DryRun(file, flags), Exits(0, "gem 1 0 2 0 2"));
  flags.back() = "paid=bought";
  EXPECT_THAT(DryRun(file, flags), Exits(2, "no column is titled \"bought\""));
}

}  // namespace
}  // namespace entitled::test
