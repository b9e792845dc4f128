#include <string>

#include "tests/edge/play_events.h"
#include "tests/edge/play_fixture.h"

// What the edge does with purchases that an earlier system delivered.
namespace entitled::test {
namespace {

// The shared server is a ledger that began a moment ago, with no cutover.
class NewLedgerTest : public PlayEdgeTest {
 protected:
  MockApple apple_;
};

// This one took over five days ago.
const Server& ServerWithCutover() {
  static const Server server;
  static const bool applied = [] {
    v1::ApplyCatalogRequest request;
    *request.mutable_catalog() = Must(server.client().GetCatalog({})).catalog();
    *request.mutable_catalog()->mutable_cutover_time() = ToProto(absl::Now() - Days(5));
    return server.client().ApplyCatalog(request).ok();
  }();
  EXPECT_TRUE(applied);
  return server;
}

class CutoverTest : public testing::Test {
 protected:
  static int64_t GemsOf(const std::string& account) {
    return NetBalance(ServerWithCutover().client(), account);
  }

  static PlaySale OldProduct(const std::string& product_id = "gems_100", int quantity = 1) {
    PlaySale sale = PlaySale::Product(product_id, quantity);
    sale.state["purchaseCompletionTime"] = Stamp(-Days(20));
    return sale;
  }

  // Refunds some of ten units that cost $9.99 together.
  static void RefundUnits(PlaySale& sale, int units, absl::Duration when) {
    sale.RefundPart(sale.order_id, units * 100);
    sale.order()["orderHistory"]["partialRefundEvents"].back()["createTime"] = Stamp(when);
    json& left = sale.item()["productOfferDetails"]["refundableQuantity"];
    left = left.get<int>() - units;
  }

  void Send(const PlaySale& sale, const json& notification, const std::string& message_id = "") {
    play_.Put(sale);
    EXPECT_EQ(edge_.Push(play_, notification, message_id), 200);
  }

  v1::SubmitReceiptResponse ShowReceipt(const PlaySale& sale) {
    play_.Put(sale);
    const json receipt = {{"package_name", play_.package_name()}, {"purchase_token", sale.token}};
    return Must(SubmitTo(edge_, {{"account_id", sale.account}, {"play_receipt", receipt}}));
  }

  MockApple apple_;
  MockPlay play_;
  const Edge edge_{
      Join({apple_.Flags(), play_.Flags(), {"--sweep-interval=0", "--receipts-listen=127.0.0.1:0"}}),
      ServerWithCutover().address()};
};

json SignedAt(absl::Duration when, const json& notification) {
  return Patched(notification, {{"signedDate", Millis(when)}});
}

TEST_F(CutoverTest, ApplesRefundOfAnUnseenPurchaseTakesBackOnceAndItsReversalRestores) {
  const json gems = AppleConsumable(apple_.bundle_id(), {{"quantity", 4}});
  const json refund = AppleNotice("REFUND", Patched(gems, {{"revocationDate", Millis(-Days(1))},
                                                           {"revocationType", "REFUND_PRORATED"},
                                                           {"revocationPercentage", 25'000}}));
  for (int i = 0; i < 2; ++i) EXPECT_EQ(edge_.Notify(apple_, refund), 200);
  EXPECT_EQ(GemsOf(Buyer(gems)), -100);
  EXPECT_EQ(edge_.Notify(apple_, AppleNotice("REFUND_REVERSED", gems)), 200);
  EXPECT_EQ(GemsOf(Buyer(gems)), 0);
}

TEST_F(CutoverTest, ARefundThatAppleMadeBeforeTheCutoverIsNotTakenAgainByLaterNews) {
  const json refunded = {{"revocationDate", Millis(-Days(7))}, {"revocationType", "REFUND_FULL"}};
  const json period = AppleSubscription(apple_.bundle_id(), refunded);
  const json gems =
      Patched(AppleConsumable(apple_.bundle_id(), refunded), {{"appAccountToken", Buyer(period)}});
  EXPECT_EQ(edge_.Notify(apple_, AppleNotice("EXPIRED/VOLUNTARY", period)), 200);
  EXPECT_EQ(edge_.Notify(apple_, AppleNotice("REFUND", gems)), 200);
  EXPECT_EQ(GemsOf(Buyer(gems)), 0);
}

TEST_F(CutoverTest, AVoidOfAnUnseenProductTakesBackOnceWhateverItsStateSays) {
  for (const char* state : {"PURCHASED", "CANCELLED"}) {
    PlaySale sale = OldProduct();
    sale.state["purchaseStateContext"]["purchaseState"] = state;
    const std::string message_id = UniqueId("");
    for (int i = 0; i < 2; ++i) Send(sale, sale.Voided(), message_id);
    EXPECT_EQ(GemsOf(sale.account), -100) << state;
  }
}

TEST_F(CutoverTest, AVoidOfAnUnseenSubscriptionsOldOrderTakesBackThatPeriodAlone) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(70));
  const json voided = sale.Voided();
  sale.Renew(-Days(40));
  sale.Renew(-Days(10));
  Send(sale, voided);
  EXPECT_EQ(GemsOf(sale.account), -30);
}

TEST_F(CutoverTest, OnlyTheUnitsThatGoogleRefundedAfterTheCutoverAreTakenBack) {
  PlaySale sale = OldProduct("gems_100", 10);
  RefundUnits(sale, 2, -Days(8));
  PlaySale unseen = OldProduct("gems_100", 10);
  RefundUnits(unseen, 2, -Days(8));
  ShowReceipt(sale);
  EXPECT_EQ(GemsOf(sale.account), 0);
  for (PlaySale* each : {&sale, &unseen}) {
    RefundUnits(*each, 3, -Days(1));
    Send(*each, each->Voided(/*by_quantity=*/true));
    EXPECT_EQ(GemsOf(each->account), -300);
    // The order does not show the last refund yet.
    Send(*each, each->Voided());
    EXPECT_EQ(GemsOf(each->account), -800);
  }
}

TEST_F(CutoverTest, AnOldRefundThatANotificationOrReceiptShowsIsNotTakenAgain) {
  PlaySale sale = OldProduct();
  sale.state["purchaseStateContext"]["purchaseState"] = "CANCELLED";
  sale.RefundWhole(sale.order_id);
  sale.order()["orderHistory"]["refundEvent"]["eventTime"] = Stamp(-Days(8));
  EXPECT_FALSE(ShowReceipt(sale).purchased());
  Send(sale, sale.Changed(2));
  EXPECT_EQ(GemsOf(sale.account), 0);
}

TEST_F(CutoverTest, ARefundThatOnlyTheQuantityShowsIsNotDatedAtThePurchase) {
  PlaySale sale = OldProduct("gems_100", 10);
  sale.item()["productOfferDetails"]["refundableQuantity"] = 7;
  ShowReceipt(sale);
  EXPECT_EQ(ShowReceipt(sale).outcome(), v1::DUPLICATE);
  EXPECT_EQ(GemsOf(sale.account), -300);
}

TEST_F(CutoverTest, ARenewalAfterTheCutoverIsGrantedAlthoughItsOrderIsMissing) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(31));
  sale.Renew(-Days(1));
  sale.orders.erase(sale.order_id);
  ShowReceipt(sale);
  EXPECT_EQ(GemsOf(sale.account), 30);
}

TEST_F(CutoverTest, ABackfillGoesAnyWayBackAndCountsOnlyWhatCameAfterTheCutover) {
  const json old = AppleConsumable(apple_.bundle_id());
  const json recent = AppleConsumable(apple_.bundle_id(), {{"purchaseDate", Millis(-Days(2))}});
  apple_.AddToHistory(SignedAt(-absl::Hours(2), AppleNotice("ONE_TIME_CHARGE", old)));
  apple_.AddToHistory(SignedAt(-absl::Hours(2), AppleNotice("ONE_TIME_CHARGE", recent)));
  const PlaySale voided_before = OldProduct();
  const PlaySale voided_after = OldProduct();
  play_.Put(voided_before);
  play_.Put(voided_after);
  play_.AddVoidedRow(voided_before, {{"voidedTimeMillis", std::to_string(Millis(-Days(8)))}});
  play_.AddVoidedRow(voided_after);
  const Flags flags = Join({apple_.Flags(), play_.Flags()});
  EXPECT_EQ(RunBackfill(flags, {"--since=600h"}, ServerWithCutover().address()).exit_code, 0);
  EXPECT_EQ(GemsOf(Buyer(old)), 0);
  EXPECT_EQ(GemsOf(Buyer(recent)), 100);
  EXPECT_EQ(GemsOf(voided_before.account), 0);
  EXPECT_EQ(GemsOf(voided_after.account), -100);
}

TEST_F(NewLedgerTest, ABackfillReachesBackBeforeItOnlyOnTheOperatorsWord) {
  const json gems = AppleConsumable(apple_.bundle_id());
  apple_.AddToHistory(SignedAt(-absl::Hours(2), AppleNotice("ONE_TIME_CHARGE", gems)));
  const Finished refused = RunBackfill(apple_.Flags(), {"--since=48h"});
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.err, HasSubstr("--never-delivered"));
  EXPECT_EQ(apple_.Calls("history"), 0);

  // The time that the refusal names is accepted.
  const size_t start = refused.err.find("Give --since ") + std::string("Give --since ").size();
  const std::string since = refused.err.substr(start, refused.err.find(' ', start) - start);
  EXPECT_EQ(RunBackfill(apple_.Flags(), {"--since", since}).exit_code, 0);
  EXPECT_EQ(Gems(Buyer(gems)), 0);
  EXPECT_EQ(RunBackfill(apple_.Flags(), {"--since=48h", "--never-delivered"}).exit_code, 0);
  EXPECT_EQ(Gems(Buyer(gems)), 100);
}

TEST_F(NewLedgerTest, TheSweepGrantsOnlyWhatAppleSentInItsTime) {
  const json earlier = AppleConsumable(apple_.bundle_id());
  const json later = AppleConsumable(apple_.bundle_id());
  apple_.AddToHistory(SignedAt(-absl::Hours(2), AppleNotice("ONE_TIME_CHARGE", earlier)));
  apple_.AddToHistory(AppleNotice("ONE_TIME_CHARGE", later));
  const Edge edge(apple_.Flags());
  ASSERT_TRUE(Eventually([&] { return Gems(Buyer(later)) == 100; }));
  EXPECT_EQ(Gems(Buyer(earlier)), 0);
}

TEST_F(NewLedgerTest, NeitherAPartialRefundNorAReversalGrantsAnOldApplePurchase) {
  const Edge edge(apple_.WebhookFlags());
  const json part = {{"revocationDate", Millis()}, {"revocationPercentage", 25'000}};
  const json old = AppleConsumable(apple_.bundle_id());
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("REFUND", Patched(old, part))), 200);
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("REFUND_REVERSED", old)), 200);
  EXPECT_THAT(GemEntries(Buyer(old)), IsEmpty());

  const json recent = AppleConsumable(apple_.bundle_id(), {{"purchaseDate", Millis()}});
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("REFUND", Patched(recent, part))), 200);
  EXPECT_THAT(GemEntries(Buyer(recent)), ElementsAre(75));
}

TEST_F(NewLedgerTest, TheTermsThatComeWithAReversalLiftNoRevocationAndUndoNoExtension) {
  const Edge edge(apple_.WebhookFlags());
  const json revoked = AppleSubscription(apple_.bundle_id());
  for (const char* type : {"SUBSCRIBED", "REVOKE", "REFUND_REVERSED"})
    EXPECT_EQ(edge.Notify(apple_, AppleNotice(type, revoked)), 200);
  EXPECT_EQ(AccessTo("vip", Buyer(revoked)), v1::Access::INACTIVE);

  const json extended = AppleSubscription(apple_.bundle_id());
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("RENEWAL_EXTENDED", extended)), 200);
  const json stale = Patched(extended, {{"expiresDate", Millis(-Days(1))}});
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("REFUND_REVERSED", stale)), 200);
  EXPECT_EQ(AccessTo("vip", Buyer(extended)), v1::Access::ACTIVE);
}

TEST_F(NewLedgerTest, AnOldSubscribersRenewalGrantsThatPeriodAndTheGapsAfterItAlone) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(160));
  sale.Renew(-Days(130));
  sale.Renew(-Days(100));
  Send(sale, sale.Changed(2));
  EXPECT_EQ(Gems(sale.account), 30);
  for (const int days : {70, 40, 10}) sale.Renew(-Days(days));
  Send(sale, sale.Changed(2));
  EXPECT_EQ(Gems(sale.account), 4 * 30);
}

TEST_F(NewLedgerTest, ALateNotificationOfANewSubscriptionGrantsAllItsPeriods) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(40));
  sale.Renew(-Days(10));
  Send(sale, sale.Changed(4));
  EXPECT_EQ(Gems(sale.account), 60);
}

TEST_F(NewLedgerTest, AChangeOfPlanDoesNotGrantTheOldTokensPeriods) {
  PlaySale old = PlaySale::Subscription("vip_monthly", -Days(40));
  old.Renew(-Days(10));
  const PlaySale next = old.ReplaceWith("vip_monthly", "CHARGE_FULL_PRICE", 999, Days(50));
  play_.Put(old);
  Send(next, next.Changed(4));
  EXPECT_THAT(GemEntries(next.account), ElementsAre(30));
}

TEST_F(NewLedgerTest, NeitherAVoidNorARefundReviewGrantsAnOldPlayPurchase) {
  PlaySale product = PlaySale::Product("gems_100", 10);
  Send(product, product.UnderReview());
  product.item()["productOfferDetails"]["refundableQuantity"] = 7;
  Send(product, product.Voided(/*by_quantity=*/true));
  EXPECT_THAT(GemEntries(product.account), IsEmpty());

  PlaySale subscription = PlaySale::Subscription("vip_monthly", -Days(40));
  const json voided = subscription.Voided();
  subscription.Renew(-Days(10));
  Send(subscription, voided);
  EXPECT_THAT(GemEntries(subscription.account), IsEmpty());
}

}  // namespace
}  // namespace entitled::test
