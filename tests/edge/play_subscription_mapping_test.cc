#include "edge/play/orders.h"
#include "edge/play/subscriptions.h"
#include "tests/edge/play_events.h"

namespace entitled::test {
namespace {

using v1::StoreEvent;

TEST(PlaySubscriptionMappingTest, ARenewalIsANewTransactionWithTwoDaysOfSilentRetries) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(31));
  sale.Renew(-Days(1));
  const StoreEvent event = SnapshotOf(sale);
  EXPECT_THAT(event.transaction_id(), testing::EndsWith("..0"));
  EXPECT_EQ(StampOf(event.start_time()), Stamp(-Days(1)));
  EXPECT_EQ(StampOf(event.expire_time()), Stamp(Days(29)));
  EXPECT_EQ(StampOf(event.grace_expire_time()), Stamp(Days(31)));
  EXPECT_EQ(event.plan_id(), "monthly");
  EXPECT_TRUE(event.will_renew() && event.refreshable());
  EXPECT_FALSE(event.player_started());
  EXPECT_TRUE(SnapshotOf(PlaySale::Subscription()).player_started());
}

TEST(PlaySubscriptionMappingTest, WhileGoogleIsStillTryingAccessLastsUpToThreeDaysPastTheExpiry) {
  for (const int days_ago : {2, 20}) {
    const PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(30 + days_ago));
    EXPECT_EQ(StampOf(SnapshotOf(sale).grace_expire_time()), Stamp(Days(3 - days_ago)));
  }
}

TEST(PlaySubscriptionMappingTest, InTheGracePeriodThePaidPeriodKeepsItsEnd) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(31));
  sale.SetState("IN_GRACE_PERIOD");
  sale.item()["expiryTime"] = Stamp(Days(6));
  EXPECT_EQ(StampOf(SnapshotOf(sale).expire_time()), Stamp(-Days(1)));
  EXPECT_EQ(StampOf(SnapshotOf(sale).grace_expire_time()), Stamp(Days(8)));
}

TEST(PlaySubscriptionMappingTest, AHoldPauseCancellationOrExpiryClearsTheGrace) {
  PlaySale sale = PlaySale::Subscription();
  for (const std::string state : {"ON_HOLD", "PAUSED", "CANCELED", "EXPIRED"}) {
    sale.SetState(state);
    const StoreEvent event = SnapshotOf(sale);
    EXPECT_FALSE(event.has_grace_expire_time()) << state;
    EXPECT_EQ(FromProto(event.expire_time()) > absl::Now(), state == "CANCELED") << state;
    EXPECT_TRUE(event.has_will_renew());
    EXPECT_EQ(event.will_renew(), state == "ON_HOLD" || state == "PAUSED") << state;
    EXPECT_EQ(StoreEvent::Suspension_Name(event.suspension()),
              event.will_renew() ? state : "SUSPENSION_UNSPECIFIED");
  }
}

TEST(PlaySubscriptionMappingTest, ATrialGivesOnlyAccessAndADiscountedPeriodGrantsInFull) {
  PlaySale sale = PlaySale::Subscription();
  json& line = sale.order()["lineItems"][0];
  line["total"] = Usd(99);
  line["subscriptionDetails"]["offerPhaseDetails"] = {{"introductoryPriceDetails", json::object()}};
  EXPECT_FALSE(SnapshotOf(sale).access_only() || SnapshotOf(sale).has_paid_milli_percent() ||
               SnapshotOf(sale).trial());
  line["total"] = Usd(0);
  sale.order()["pointsDetails"]["pointsSpent"] = "100";
  EXPECT_FALSE(SnapshotOf(sale).access_only());
  line["subscriptionDetails"]["offerPhaseDetails"] = {{"freeTrialDetails", json::object()}};
  EXPECT_TRUE(SnapshotOf(sale).access_only() && SnapshotOf(sale).trial());
}

TEST(PlaySubscriptionMappingTest, EachModeOfReplacementGrantsWhatWasPaidForAndLeavesTheOldCurrency) {
  struct Case {
    std::string mode;
    int cents;
    int milli_percent;
  };
  for (const Case& change :
       {Case{"CHARGE_PRORATED_PRICE", 333, 33'333}, Case{"CHARGE_FULL_PRICE", 999, 100'000},
        Case{"CHARGE_FULL_PRICE", 99, 100'000}, Case{"WITH_TIME_PRORATION", 0, 0},
        Case{"WITHOUT_PRORATION", 0, 0}, Case{"", 333, 33'333}}) {
    PlaySale old = PlaySale::Subscription("basic");
    const StoreEvent event = SnapshotOf(old.ReplaceWith("vip_monthly", change.mode, change.cents, Days(20)));
    const int part = event.has_paid_milli_percent() ? event.paid_milli_percent() : 100'000;
    EXPECT_EQ(event.access_only() ? 0 : part, change.milli_percent) << change.mode;
    EXPECT_TRUE(event.keep_replaced_credits());
    EXPECT_EQ(event.replaces_purchase_id(), old.token);
    EXPECT_EQ(event.player_started(), change.cents > 0);
    EXPECT_EQ(StampOf(SnapshotOf(old).expire_time()), Stamp(-absl::Minutes(1)));
  }
}

TEST(PlaySubscriptionMappingTest, AProratedPartLeavesOutAddedTaxAndEndsWithTheFirstRenewal) {
  PlaySale sale =
      PlaySale::Subscription("basic").ReplaceWith("vip_monthly", "CHARGE_PRORATED_PRICE", 444, Days(20));
  sale.order()["lineItems"][0]["tax"] = Usd(111);
  EXPECT_EQ(SnapshotOf(sale).paid_milli_percent(), 33'333);
  sale.order()["orderDetails"]["taxInclusive"] = true;
  EXPECT_EQ(SnapshotOf(sale).paid_milli_percent(), 44'444);
  sale.Renew(Days(20));
  EXPECT_FALSE(SnapshotOf(sale).has_paid_milli_percent());
  EXPECT_EQ(OnlyEvent(edge::play::MapEarlierOrders(Fetched(sale))).paid_milli_percent(), 44'444);
}

TEST(PlaySubscriptionMappingTest, EachAddOnIsAnItemWithItsOwnPriceAndStatus) {
  PlaySale sale = PlaySale::Subscription();
  sale.AddItem("add_on", 200);
  sale.state["lineItems"][1]["deferredItemRemoval"] = json::object();
  const edge::Events events = MapPlay(sale, sale.Changed(4));
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].item_id(), "vip_monthly");
  EXPECT_TRUE(events[0].will_renew());
  EXPECT_EQ(events[1].item_id(), "add_on");
  EXPECT_EQ(events[1].price_micros(), 2'000'000);
  EXPECT_FALSE(events[1].will_renew());
}

TEST(PlaySubscriptionMappingTest, TheOldPlanOfADeferredReplacementNeverGrantsAndNamesTheNext) {
  PlaySale old = PlaySale::Subscription();
  const json carried = old.item();
  PlaySale sale = old.ReplaceWith("basic", "DEFERRED", 0, Days(20));
  sale.item() = Patched(sale.item(), {{"expiryTime", nullptr},
                                      {"latestSuccessfulOrderId", nullptr},
                                      {"offerDetails", {{"basePlanId", "yearly"}}}});
  sale.state["lineItems"].push_back(
      Patched(carried, {{"latestSuccessfulOrderId", sale.order_id},
                        {"autoRenewingPlan", {{"autoRenewEnabled", nullptr}}},
                        {"deferredItemReplacement", {{"productId", "basic"}}}}));
  const StoreEvent waiting = SnapshotOf(sale);
  EXPECT_TRUE(waiting.access_only() && waiting.will_renew());
  EXPECT_EQ(waiting.product_id(), "vip_monthly");
  EXPECT_EQ(waiting.next_product_id(), "basic");
  EXPECT_EQ(waiting.next_plan_id(), "yearly");
  EXPECT_THAT(edge::play::MapEarlierOrders(Fetched(sale)), IsEmpty());

  sale.state["lineItems"][1].erase("deferredItemReplacement");
  sale.Renew(Days(20));
  const edge::Events started = MapPlay(sale, sale.Changed(2));
  ASSERT_EQ(started.size(), 2);
  EXPECT_FALSE(started[0].access_only());
  EXPECT_TRUE(started[1].access_only());
  EXPECT_FALSE(started[1].will_renew());

  sale.state["lineItems"].erase(1);
  const StoreEvent ended = OnlyEvent(edge::play::MapEarlierOrders(Fetched(sale)));
  EXPECT_EQ(ended.type(), StoreEvent::REVOKE);
  EXPECT_EQ(ended.transaction_id(), waiting.transaction_id());
  EXPECT_EQ(ended.item_id(), waiting.item_id());
}

TEST(PlaySubscriptionMappingTest, APaidUpgradeKeepsItsCurrencyWhenADowngradeIsScheduled) {
  PlaySale sale =
      PlaySale::Subscription("basic").ReplaceWith("vip_monthly", "CHARGE_FULL_PRICE", 999, Days(40));
  sale.item()["deferredItemReplacement"]["productId"] = "basic";
  EXPECT_FALSE(SnapshotOf(sale).access_only());
}

TEST(PlaySubscriptionMappingTest, AnItemPaidForUnderTheReplacedTokenNeverGrants) {
  PlaySale sale = PlaySale::Subscription();
  sale.state["linkedPurchaseToken"] = "old";
  EXPECT_FALSE(SnapshotOf(sale).access_only());
  sale.order()["purchaseToken"] = "old";
  EXPECT_TRUE(SnapshotOf(sale).access_only());
}

TEST(PlaySubscriptionMappingTest, ATopUpTakesOverWhenItIsBought) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", Days(5));
  sale.state["startTime"] = Stamp(-Days(1));
  sale.item() = Patched(sale.item(), {{"autoRenewingPlan", nullptr}, {"prepaidPlan", json::object()}});
  EXPECT_EQ(StampOf(SnapshotOf(sale).start_time()), Stamp(-Days(1)));
  EXPECT_FALSE(SnapshotOf(sale).has_grace_expire_time());
}

TEST(PlaySubscriptionMappingTest, AResubscriptionInThePlayStoreFindsItsEarlierOwner) {
  PlaySale sale = PlaySale::Subscription();
  sale.state["outOfAppPurchaseContext"] = {
      {"expiredExternalAccountIdentifiers", sale.state["externalAccountIdentifiers"]},
      {"expiredPurchaseToken", "lapsed"}};
  sale.state.erase("externalAccountIdentifiers");
  EXPECT_EQ(SnapshotOf(sale).account_id(), sale.account);
  EXPECT_EQ(SnapshotOf(sale).replaces_purchase_id(), "lapsed");
}

TEST(PlaySubscriptionMappingTest, EarlierOrdersAreThoseThatWereChargedAndRankBelowEverySnapshot) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(95));
  const std::string first = sale.order_id;
  for (const int days : {65, 35, 5}) sale.Renew(-Days(days));
  EXPECT_THAT(edge::play::EarlierOrderIds(sale.order_id), ElementsAre(first, first + "..0", first + "..1"));
  EXPECT_THAT(edge::play::EarlierOrderIds(first), IsEmpty());
  EXPECT_EQ(edge::play::EarlierOrderIds(first + "..2000000000").size(), 1000);
  sale.orders[first + "..0"]["state"] = "CANCELED";
  const edge::Events events = edge::play::MapEarlierOrders(Fetched(sale));
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].transaction_id(), first);
  EXPECT_EQ(events[1].transaction_id(), first + "..1");
  EXPECT_EQ(StampOf(events[1].start_time()), Stamp(-Days(35)));
  EXPECT_EQ(StampOf(events[1].event_time()), Stamp(-Days(95)));
}

}  // namespace
}  // namespace entitled::test
