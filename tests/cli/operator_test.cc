#include <optional>

#include "absl/strings/str_replace.h"
#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

class OperatorCommands : public testing::Test {
 protected:
  // A file that holds the server's catalog, with some text replaced.
  std::string CatalogWith(
      std::initializer_list<std::pair<absl::string_view, absl::string_view>> edits) const {
    return folder.Write("catalog.json", absl::StrReplaceAll(ctl({"catalog", "show"}), edits));
  }

  const TempFolder folder;
  const Server server;
  const Ctl ctl{server};
};

TEST_F(OperatorCommands, DiffNamesEachEditAndApplyReleasesWhatWaited) {
  Ingest(ctl.client(), PurchaseEvent("player", "gold_big"));
  EXPECT_THAT(ctl.Try({"catalog", "diff", CatalogWith({})}), Exits(0, "No differences."));
  const std::string file = CatalogWith({{"gold_1000", "gold_big"}, {"\"100\"", "\"120\""}});
  EXPECT_THAT(
      ctl.Try({"catalog", "diff", file}),
      AllOf(Exits(1, "added product gold_big kind CONSUMABLE"), Exits(1, "removed product gold_1000"),
            Exits(1,
                  R"(gems_100 credits { currency: "gem" amount: 100 } -> { currency: "gem" amount: 120 })")));
  EXPECT_THAT(ctl.Try({"catalog", "diff", file, "--json"}),
              Exits(1, R"({"change":"removed","what":"product")"));

  EXPECT_THAT(ctl({"catalog", "check", file}), HasSubstr("would accept"));
  EXPECT_EQ(NetBalance(ctl.client(), "player", "gold"), 0);
  EXPECT_THAT(ctl({"catalog", "apply", file}), HasSubstr("version 2. Parked transactions released: 1"));
  EXPECT_EQ(NetBalance(ctl.client(), "player", "gold"), 1000);
  EXPECT_THAT(ctl({"catalog", "show", "--at-version", "1"}), HasSubstr("gold_1000"));
}

TEST_F(OperatorCommands, APriceAndStoreIdsAreDiffedAndThenUsed) {
  const std::string file = CatalogWith(
      {{R"("id": "remove_ads",)",
        R"("id": "remove_ads", "price": [{"currency": "gold", "amount": 7}], "store_ids": ["ads.off"],)"}});
  EXPECT_THAT(ctl({"catalog", "apply", file}),
              HasSubstr(R"(remove_ads price { currency: "gold" amount: 7 }; store_ids "ads.off")"));
  ctl({"account", "grant", "player", "gold=10"});
  EXPECT_THAT(ctl({"account", "exchange", "player", "remove_ads"}), HasSubstr("gold 3 "));

  const v1::StoreEvent purchase = PurchaseEvent("other", "ads.off");
  Ingest(ctl.client(), purchase);
  Ingest(ctl.client(), FollowUp(purchase, v1::StoreEvent::REFUND));
  EXPECT_THAT(ctl({"account", "explain", "other"}),
              HasSubstr("the latest purchase, remove_ads, was refunded"));
}

TEST_F(OperatorCommands, ABadCatalogIsRefusedWithItsCause) {
  Ingest(ctl.client(), PurchaseEvent("player"));
  EXPECT_THAT(ctl.Try({"catalog", "check", CatalogWith({{"\"100\"", "\"-1\""}})}), Exits(2, "gems_100"));
  EXPECT_THAT(ctl.Try({"catalog", "check", CatalogWith({{"gems_100", "other"}})}),
              Exits(2, "CATALOG_IN_USE"));
  EXPECT_THAT(ctl.Try({"catalog", "apply", CatalogWith({{"credits", "credit"}})}), Exits(2, "catalog.json"));
  EXPECT_THAT(ctl.Try({"catalog", "apply", folder.Path("absent")}), Exits(2, "absent"));
  EXPECT_THAT(ctl.Try({"catalog", "apply", CatalogWith({}), "--sandbox"}), Exits(2, "--sandbox"));
}

TEST_F(OperatorCommands, TheDrillPassesAgainAndAgainAndLeavesProductionAlone) {
  EXPECT_THAT(ctl({"drill"}),
              AllOf(HasSubstr("Refund, delivery 6 DUPLICATE -30 gem"), HasSubstr("debited once")));
  EXPECT_TRUE(ctl.Json({"drill"}).at(0).fields().at("passed").bool_value());
  EXPECT_THAT(ctl({"events", "export"}), IsEmpty());
  EXPECT_EQ(ctl({"feed", "list"}), "None.\n");
  EXPECT_EQ(ctl({"--sandbox", "tasks", "lease", "app_store", "entitlectl.drill"}), "None.\n");
  EXPECT_THAT(ctl({"--sandbox", "audit", "all"}), HasSubstr("Differences: 0"));
}

TEST_F(OperatorCommands, TheDrillUsesWhateverTheCatalogSells) {
  const auto apply = [&](const std::string& json) {
    ctl({"catalog", "apply", folder.Write("catalog.json", json)});
  };
  apply(R"({"products": [{"id": "ads", "kind": "NON_CONSUMABLE", "entitlements": ["no_ads"]}]})");
  EXPECT_THAT(ctl.Try({"drill"}), Exits(4, "needs a catalog product"));
  apply(R"({"currencies": [{"id": "star", "shortfall": "WRITE_OFF"}],
            "products": [{"id": "club", "kind": "SUBSCRIPTION", "entitlements": ["club"],
                          "credits": [{"currency": "star", "amount": 2}],
                          "creator_shares": [{"account_id": "maker", "basis_points": 5000}]}]})");
  EXPECT_THAT(ctl({"drill"}), HasSubstr("Refund, delivery 1 APPLIED 0 star"));
  EXPECT_EQ(ctl({"--sandbox", "creator", "statement", "maker"}), "None.\n");
}

TEST_F(OperatorCommands, AnAuditExitsWithOneWhenARowIsWrong) {
  Ingest(ctl.client(), PurchaseEvent("player"));
  EXPECT_THAT(ctl.Try({"audit", "all"}), Exits(0, "1 accounts and 1 purchases. Differences: 0"));
  server.database().Query("UPDATE entries SET delta = delta + 1");
  EXPECT_THAT(ctl.Try({"audit", "all"}), Exits(1, "EXPECTED"));
  EXPECT_THAT(ctl.Try({"audit", "account", "player", "--json"}), Exits(1, R"({"account_id":"player")"));
}

TEST_F(OperatorCommands, TheFeedGoesOnAfterAPrintedCursor) {
  for (const char* amount : {"gem=1", "gem=2", "gem=3"}) ctl({"account", "grant", "player", amount});
  const auto first = ctl.Json<v1::Change>({"feed", "list", "--limit", "1"});
  ASSERT_THAT(first, SizeIs(1));
  EXPECT_THAT(
      Ctl::LinesOf(ctl({"feed", "list", "--cursor", first[0].cursor()})),
      ElementsAre(HasSubstr("CURSOR"), HasSubstr("player GRANT +2 gem"), HasSubstr("player GRANT +3 gem")));
}

TEST(FeedFollowing, OutlivesARestartOfTheServiceAndRepeatsNothing) {
  std::optional<Server> server(std::in_place);
  const ServerOptions same{.database = server->database(), .listen = server->address()};
  Ctl{*server}({"account", "grant", "player", "gem=1"});
  const Program follower(Ctl(*server).CommandLine({"feed", "follow", "--limit", "2"}));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(follower.out(), "+1 gem"); }));
  server.emplace(same);
  Ctl{*server}({"account", "grant", "player", "gem=2"});
  EXPECT_EQ(follower.Wait(), 0);
  EXPECT_THAT(Ctl::LinesOf(follower.out()),
              ElementsAre(HasSubstr("CURSOR"), HasSubstr("+1 gem"), HasSubstr("+2 gem")));
}

}  // namespace
}  // namespace entitled::test
