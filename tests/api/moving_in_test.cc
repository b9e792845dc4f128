#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

using OtherStores = ApiTest;

TEST_F(OtherStores, EachHasItsOwnEventAndPurchaseIdsAndItsNameIgnoresCase) {
  const Event steam = ann.Purchase().With("store: OTHER_STORE store_name: 'Steam'");
  const Event shop = steam.With("store_name: 'shop' account_id: '$0'", bob.id());
  EXPECT_EQ(Deliver({steam, shop}), v1::APPLIED);
  EXPECT_EQ(Deliver(steam.With("store_name: 'steam'")), v1::DUPLICATE);
  Deliver(steam.Refund().With("store_name: 'steam'"));
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_THAT(
      bob.Entries(),
      ElementsAre(
          Has("delta: 100 cause {store_name: 'shop'} transaction {store: OTHER_STORE store_name: 'shop'}")));
  EXPECT_THAT(Must(client.FindPurchases(Fields("id: '$0'", steam->purchase_id()))).transactions(),
              testing::UnorderedElementsAre(Has("store_name: 'steam'"), Has("store_name: 'shop'")));
}

TEST_F(OtherStores, ANameIsRequiredThereAndNowhereElse) {
  for (const char* fields :
       {"store: OTHER_STORE", "store: APP_STORE store_name: 'steam'", "store: OTHER_STORE store_name: 'a b'",
        "store: OTHER_STORE store_name: 'app-store'"})
    EXPECT_THAT(TryDeliver(ann.Purchase().With(fields)), IsRefusedFor("store_name")) << fields;
}

TEST_F(OtherStores, EachHasItsOwnTasks) {
  const std::string app = UniqueId("app");
  const Event purchase = ann.Purchase().With("store: OTHER_STORE store_name: 'steam' app_id: '$0'", app);
  Deliver({purchase, purchase.RefundRequest().With("store_name: 'steam'")});
  const auto lease = [&](const char* name) {
    return client.LeaseTasks(Fields("store: OTHER_STORE store_name: '$0' app_id: '$1'", name, app));
  };
  EXPECT_THAT(Must(lease("shop")).tasks(), IsEmpty());
  EXPECT_THAT(lease("steam"), Has("tasks {store_name: 'steam' refund_request {store_name: 'steam'}}"));
}

using Chargebacks = ApiTest;

TEST_F(Chargebacks, ADisputeThatIsWonLeavesTheRefundStanding) {
  const Event purchase = ann.Buy();
  Deliver(
      {purchase.Refund().With("refunded_milli_percent: 20000"), purchase.Then(v1::StoreEvent::CHARGEBACK)});
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_THAT(client.GetAccount(ann.Says()), Has("lifetime_refunds: 1 lifetime_chargebacks: 1"));
  Deliver(purchase.Then(v1::StoreEvent::CHARGEBACK_REVERSED));
  EXPECT_EQ(ann.Holds(), Paid(80));
  EXPECT_THAT(ann.Entries(),
              ElementsAre(Has("delta: 100"), Has("kind: REFUND delta: -20"),
                          Has("kind: CHARGEBACK delta: -80"), Has("kind: CHARGEBACK_REVERSAL delta: 80")));
}

class OpeningBalances : public ApiTest {
 public:
  v1::RowResult Import(const Player& player, const std::string& row, const std::string& more = "") const {
    return Must(client.ImportBalances(
                    Fields("balances {account_id: '$0' currency: 'gem' $1} $2", player.id(), row, more)))
        .results(0);
  }
};

TEST_F(OpeningBalances, AddToWhatTheAccountHasOnce) {
  ann.Buy();
  EXPECT_THAT(Import(ann, "paid: 50 free: 7", "validate_only: true"), Has("outcome: APPLIED"));
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_THAT(Import(ann, "paid: 50 free: 7"), Has("outcome: APPLIED"));
  EXPECT_THAT(Import(ann, "paid: 50 free: 7"), Has("outcome: DUPLICATE"));
  EXPECT_THAT(Import(ann, "paid: 51 free: 7").reason(), testing::StartsWith("ALREADY_IMPORTED"));
  EXPECT_EQ(ann.Holds(), (Wallet{150, 7}));
  EXPECT_THAT(ann.Entries().back(), Has("kind: OPENING_BALANCE delta: 57"));
}

TEST_F(OpeningBalances, ADebtIsRepaidAndABadRowSparesTheRest) {
  const auto response =
      Must(client.ImportBalances(Fields("balances {account_id: '$0' currency: 'gems' paid: 1} balances "
                                        "{account_id: '$0' currency: 'token' debt: 30} "
                                        "balances {account_id: '$0' currency: 'gem' free: -1}",
                                        ann.id())));
  EXPECT_THAT(response,
              Has("results {outcome: REJECTED} results {outcome: APPLIED} results {outcome: REJECTED}"));
  ann.Buy("tokens_100");
  EXPECT_EQ(ann.Holds("token"), Paid(70));
}

TEST_F(OpeningBalances, ACountryIsACode) {
  EXPECT_THAT(Import(ann, "paid: 5 country: 'Germany'").reason(), testing::HasSubstr("country"));
  EXPECT_THAT(Import(ann, "paid: 5 country: 'de'"), Has("outcome: APPLIED"));
}

TEST_F(OpeningBalances, ACreatorEarnsByWhatTheyCost) {
  Import(ann, "paid: 200 price_micros: 1000000 price_currency: 'usd'");
  Must(client.Spend(
      ann.Says("amounts {currency: 'gem' amount: 50} creator_shares {account_id: '$0' basis_points: 5000}",
               bob.id())));
  EXPECT_THAT(bob.Earnings(), Has("earnings {currency: 'USD' owed_micros: 125000}"));
}

TEST_F(OpeningBalances, LinksImportInTheSameWay) {
  const Player token(client, UniqueId("token"));
  token.Buy();
  const Fields links(
      "links {account_id: '$0' store_token: '$2'} links {account_id: '$0' store_token: '$2x'} links "
      "{account_id: '$1'}",
      ann.id(), bob.id(), token.id());
  EXPECT_THAT(client.ImportLinks(links),
              Has("results {outcome: APPLIED} results {outcome: APPLIED} results {outcome: REJECTED}"));
  EXPECT_THAT(client.ImportLinks(links),
              Has("results {outcome: DUPLICATE} results {outcome: DUPLICATE} results {outcome: REJECTED}"));
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_THAT(Must(client.GetAccount(ann.Says())).store_tokens(), SizeIs(2));
}

TEST(Cutover, WhatStartedBeforeItGivesOnlyAccessAndALaterRefundTakesFromTheOpeningBalanceFirst) {
  const Server server(OwnDatabase());
  const Client& client = server.client();
  Must(ExtendCatalog(client, Fields("cutover_time $0", DayText(-10))));
  const Player ann(client);
  const auto deliver = [&](const Event& event) { Ingest(client, *event); };
  const auto old = [&] { return ann.Purchase().With("store: PLAY_STORE start_time $0", DayText(-20)); };
  Must(client.ImportBalances(Fields("balances {account_id: '$0' currency: 'gem' paid: 300}", ann.id())));
  ann.Grant(40);

  const Event kept = old(), refunded_later = old(), refunded_before = old(), in_parts = old();
  for (const Event& event :
       {kept, refunded_later, refunded_before, in_parts, ann.Purchase("vip_basic").Period(-15, 15)})
    deliver(event);
  EXPECT_EQ(ann.Holds(), (Wallet{300, 40}));
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(15));
  EXPECT_THAT(Must(client.LeaseTasks(Fields("store: PLAY_STORE app_id: '$0'", kept->app_id()))).tasks(),
              IsEmpty());

  deliver(refunded_before.Refund().With("refund_time $0", DayText(-12)));
  deliver(refunded_later.Refund());
  EXPECT_EQ(ann.Holds(), (Wallet{200, 40}));
  deliver(in_parts.Refund().With("refunded_milli_percent: 70000"));
  deliver(in_parts.Refund().On(-11).With("refunded_milli_percent: 30000"));
  EXPECT_EQ(ann.Holds(), (Wallet{160, 40}));
  deliver(refunded_later.Reversal());
  deliver(refunded_before.Reversal());
  EXPECT_EQ(ann.Holds(), (Wallet{260, 40}));

  ann.Buy();
  EXPECT_EQ(ann.Holds(), (Wallet{360, 40}));
  EXPECT_THAT(client.GetLedgerStart({}), Has("cutover_time $0", DayText(-10)));
  EXPECT_GT(FromProto(Must(client.GetLedgerStart({})).start_time()), Day(-1));
  EXPECT_THAT(AuditDifferences(client), IsEmpty());
}

}  // namespace
}  // namespace entitled::test
