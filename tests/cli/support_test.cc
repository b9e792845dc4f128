#include "absl/time/clock.h"
#include "common/proto_time.h"
#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

class SupportCommands : public testing::Test {
 protected:
  const Ctl ctl;
  const std::string player = UniqueId("player");
};

TEST_F(SupportCommands, AParkedPurchaseIsFoundByItsReceiptAndAssigned) {
  v1::StoreEvent purchase = PurchaseEvent("");
  purchase.set_order_id(UniqueId("order"));
  EXPECT_THAT(ctl.Try({"purchases", "find", purchase.order_id()}), Exits(3, "PRODUCTION"));
  Ingest(ctl.client(), purchase);
  EXPECT_THAT(ctl({"purchases", "find", purchase.order_id()}), HasSubstr("parked: waits for an owner"));
  EXPECT_THAT(ctl({"purchases", "parked"}), HasSubstr(purchase.purchase_id()));

  ctl({"purchases", "assign", "app_store", purchase.purchase_id(), player});
  EXPECT_THAT(ctl({"purchases", "parked"}), Not(HasSubstr(purchase.purchase_id())));
  EXPECT_THAT(ctl({"purchases", "list", player}), HasSubstr("gems_100 granted APP_STORE"));
}

TEST_F(SupportCommands, APurchaseIsShownWithWhatEachEventDid) {
  const v1::StoreEvent purchase = PurchaseEvent(player);
  v1::StoreEvent refund = FollowUp(purchase, v1::StoreEvent::REFUND);
  refund.set_refunded_milli_percent(25'000);
  Ingest(ctl.client(), purchase);
  Ingest(ctl.client(), refund);
  EXPECT_THAT(ctl({"purchases", "show", "app_store", purchase.purchase_id()}),
              AllOf(HasSubstr("Owner: " + player), HasSubstr("25% refunded"),
                    HasSubstr("PURCHASE APPLIED +100 gem"), HasSubstr("REFUND APPLIED -25 gem")));
  EXPECT_EQ(ctl.Json<v1::GetPurchaseResponse>({"purchases", "show", "app_store", purchase.purchase_id()})
                .at(0)
                .events_size(),
            2);
}

TEST_F(SupportCommands, OnlyTheFirstClaimOfAReceiptOwnsIt) {
  const std::string receipt = LineOf(PurchaseEvent(""));
  EXPECT_THAT(ctl.Try({"purchases", "claim", player, "-"}, receipt), Exits(0, "gem 100"));
  EXPECT_THAT(ctl.Try({"purchases", "claim", UniqueId("other"), "-"}, receipt), Exits(1, "Owned: no"));
}

TEST_F(SupportCommands, RefundRequestsComeByTimeLeft) {
  for (const int minutes : {330, -90, 90}) {
    const v1::StoreEvent purchase = PurchaseEvent(player);
    v1::StoreEvent request = FollowUp(purchase, v1::StoreEvent::CONSUMPTION_REQUEST);
    *request.mutable_event_time() = ToProto(absl::Now() - absl::Hours(2));
    *request.mutable_respond_by_time() = ToProto(absl::Now() + absl::Minutes(minutes));
    Ingest(ctl.client(), purchase);
    Ingest(ctl.client(), request);
  }
  ctl({"account", "spend", player, "gem=40"});
  const auto list = [&](Ctl::Words words) {
    words.insert(words.begin(), {"refunds", "list", "--account", player});
    return Ctl::LinesOf(ctl(words));
  };
  using testing::_;
  using testing::StartsWith;
  EXPECT_THAT(list({}),
              ElementsAre(_, StartsWith("1h "), AllOf(StartsWith("5h "), HasSubstr("gems_100 40% 0 of 3"))));
  EXPECT_THAT(list({"--within", "2h"}), ElementsAre(_, StartsWith("1h ")));
  EXPECT_THAT(list({"--state", "overdue"}), ElementsAre(_, HasSubstr("late OVERDUE")));
  EXPECT_THAT(list({"--all"}), SizeIs(4));
  EXPECT_THAT(list({"--state", "closed"}), ElementsAre("None."));
}

TEST_F(SupportCommands, UseThatIsNotKnownIsNotShownAsNone) {
  const v1::StoreEvent purchase = PurchaseEvent(player, "remove_ads");
  const v1::StoreEvent request = FollowUp(purchase, v1::StoreEvent::CONSUMPTION_REQUEST);
  Ingest(ctl.client(), purchase);
  Ingest(ctl.client(), request);
  EXPECT_THAT(ctl({"refunds", "list", "--account", player, "--all"}), HasSubstr("remove_ads unknown"));
}

TEST_F(SupportCommands, ATaskIsLeasedAndCompletedByHand) {
  v1::StoreEvent purchase = PurchaseEvent(player);
  purchase.set_store(v1::PLAY_STORE);
  purchase.set_app_id(UniqueId("app"));
  Ingest(ctl.client(), purchase);
  const Ctl::Words lease = {"tasks", "lease", "play_store", purchase.app_id(), "--max", "5", "--for", "1h"};
  const std::string id = ctl.Json<v1::LeaseTasksResponse>(lease).at(0).tasks().at(0).task_id();
  EXPECT_EQ(ctl(lease), "None.\n");
  ctl({"tasks", "complete", "--after", "1ms", "--", id, "1", "retry"});
  EXPECT_TRUE(Eventually([&] { return absl::StrContains(ctl(lease), "ACKNOWLEDGE_PURCHASE 2"); }));
}

class CreatorCommands : public testing::Test {
 protected:
  CreatorCommands() {
    purchase.set_event_id("2000000123456789012");
    purchase.set_price_micros(9'990'000);
    purchase.set_price_currency("USD");
    Ingest(ctl.client(), purchase);
  }

  const Server server;
  const Ctl ctl{server};
  v1::StoreEvent purchase = PurchaseEvent("player", "dragon_pack");
};

TEST_F(CreatorCommands, PayoutsAreExactAndNoMoreThanIsOwed) {
  EXPECT_THAT(ctl({"creator", "earnings", "creator-1"}), HasSubstr("USD 2.997 2.997 0.00 0.00"));
  EXPECT_THAT(ctl.Try({"creator", "payout", "creator-1", "3", "USD"}), Exits(4));
  for (const char* amount : {"1,50", "0", "1.2345678", "1e2", "1.-5", "1.2.3", "99999999999999"}) {
    EXPECT_THAT(ctl.Try({"creator", "payout", "creator-1", amount, "USD"}), Exits(2, amount));
  }
  EXPECT_THAT(ctl({"creator", "payout", "creator-1", ".29", "usd"}), HasSubstr("USD 2.707 2.997 0.00 0.29"));
  Ingest(ctl.client(), FollowUp(purchase, v1::StoreEvent::REFUND));
  EXPECT_THAT(ctl({"creator", "statement", "creator-1"}), HasSubstr("REVERSED USD -2.997 -0.29"));
}

TEST_F(CreatorCommands, ASpreadsheetOpensAStatementsTextAsText) {
  for (const char* reason : {"=SUM(1,2)", " @A1", "say \"hi\";=1", "三月", "＝1"}) {
    ctl({"creator", "payout", "creator-1", "0.5", "USD", "--reason", reason});
  }
  using testing::EndsWith;
  EXPECT_THAT(
      Ctl::LinesOf(ctl({"creator", "statement", "creator-1", "--csv"})),
      ElementsAre(testing::StartsWith("\xEF\xBB\xBFnumber,"),
                  HasSubstr(R"(EARNED,"USD",2.997,2.997,"dragon_pack","'2000000123456789012")"),
                  AllOf(HasSubstr(",-0.50,2.497,"), EndsWith(",\"'=SUM(1,2)\"\r")), EndsWith(",\"' @A1\"\r"),
                  EndsWith(",\"say \"\"hi\"\";'=1\"\r"), EndsWith(",\"三月\"\r"), EndsWith(",\"'＝1\"\r")));
}

}  // namespace
}  // namespace entitled::test
