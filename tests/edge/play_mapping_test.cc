#include "common/proto_time.h"
#include "edge/play/mapping.h"
#include "tests/edge/ledger.h"

namespace entitled::test {
namespace {

using v1::StoreEvent;

edge::Events MapPlay(const PlaySale& sale, const json& notification, bool token_known = true) {
  const edge::PlayNotification parsed = Must(edge::ParsePush(PushBody("app", notification, "42")));
  edge::PlayPurchase purchase = {
      "app", sale.token, absl::Now(),
      sale.subscription() ? edge::PlayKind::kSubscription : edge::PlayKind::kProduct};
  if (token_known) purchase.state = Must(edge::Json::Parse(sale.state.dump(), "it"));
  for (const auto& [id, order] : sale.orders)
    purchase.orders[id] = Must(edge::Json::Parse(order.dump(), "it"));
  return edge::MapPlayNotification(parsed, purchase);
}

StoreEvent OnlyEvent(const edge::Events& events) {
  EXPECT_EQ(events.size(), 1);
  return events.back();
}

StoreEvent SnapshotOf(const PlaySale& sale) { return OnlyEvent(MapPlay(sale, sale.Changed(1))); }

std::string StampOf(const google::protobuf::Timestamp& time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", FromProto(time), absl::UTCTimeZone());
}

void RefundFourDollars(json& order) {
  order["state"] = "PARTIALLY_REFUNDED";
  order["total"] = {{"units", "10"}};
  for (const char* units : {"1", "3"}) {
    order["orderHistory"]["partialRefundEvents"].push_back(
        {{"refundDetails", {{"total", {{"units", units}}}}}});
  }
}

TEST(PlayMappingTest, AProductIsKeyedByItsTokenAndPricedByItsOrder) {
  const PlaySale sale = PlaySale::Product("gems_100", 3);
  const StoreEvent event = SnapshotOf(sale);
  EXPECT_EQ(event.type(), StoreEvent::PURCHASE);
  EXPECT_EQ(event.event_id(), "42");
  EXPECT_EQ(event.store_type(), "ONE_TIME_PRODUCT_PURCHASED");
  EXPECT_EQ(event.purchase_id(), sale.token);
  EXPECT_EQ(event.transaction_id(), "");
  EXPECT_EQ(event.order_id(), sale.order_id);
  EXPECT_EQ(event.account_id(), sale.account);
  EXPECT_EQ(event.quantity(), 3);
  EXPECT_EQ(event.price_micros(), 9'990'000);
  EXPECT_FALSE(event.acknowledged());
}

TEST(PlayMappingTest, WhatIsNotPaidForYetIsANotice) {
  PlaySale product = PlaySale::Product();
  product.state.erase("purchaseCompletionTime");
  for (const char* state : {"PENDING", "CANCELLED", "NOT_INVENTED_YET"}) {
    product.state["purchaseStateContext"]["purchaseState"] = state;
    EXPECT_EQ(SnapshotOf(product).type(), StoreEvent::NOTICE) << state;
  }
  PlaySale upgrade = PlaySale::Subscription();
  upgrade.state["linkedPurchaseToken"] = "old";
  for (const char* state : {"PENDING", "PENDING_PURCHASE_CANCELED"}) {
    upgrade.SetState(state);
    EXPECT_EQ(SnapshotOf(upgrade).type(), StoreEvent::NOTICE) << state;
    EXPECT_EQ(SnapshotOf(upgrade).replaces_purchase_id(), "");
  }
}

TEST(PlayMappingTest, TestPurchasesGoToTheSandbox) {
  PlaySale product = PlaySale::Product();
  product.state["testPurchaseContext"]["fopType"] = "TEST";
  EXPECT_EQ(SnapshotOf(product).environment(), v1::SANDBOX);
  PlaySale subscription = PlaySale::Subscription();
  EXPECT_EQ(SnapshotOf(subscription).environment(), v1::PRODUCTION);
  subscription.state["testPurchase"] = json::object();
  EXPECT_EQ(SnapshotOf(subscription).environment(), v1::SANDBOX);
}

TEST(PlayMappingTest, AnOrderWithNoChargeGivesOnlyAccessButAPromoCodeWithNoOrderGrants) {
  PlaySale trial = PlaySale::Subscription();
  trial.order()["lineItems"][0]["total"] = {{"currencyCode", "USD"}};
  EXPECT_TRUE(SnapshotOf(trial).access_only());
  PlaySale promo = PlaySale::Product();
  promo.state.erase("orderId");
  EXPECT_FALSE(SnapshotOf(promo).access_only());
  EXPECT_FALSE(SnapshotOf(promo).has_price_micros());
}

TEST(PlayMappingTest, ARenewalIsANewTransactionWithADayOfSilentGrace) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(31));
  sale.Renew(-Days(1));
  const StoreEvent event = SnapshotOf(sale);
  EXPECT_THAT(event.transaction_id(), testing::EndsWith("..0"));
  EXPECT_EQ(StampOf(event.start_time()), Stamp(-Days(1)));
  EXPECT_EQ(StampOf(event.expire_time()), Stamp(Days(29)));
  EXPECT_EQ(StampOf(event.grace_expire_time()), Stamp(Days(30)));
}

TEST(PlayMappingTest, InTheGracePeriodThePaidPeriodKeepsItsEnd) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(31));
  sale.SetState("IN_GRACE_PERIOD");
  sale.item()["expiryTime"] = Stamp(Days(6));
  EXPECT_EQ(StampOf(SnapshotOf(sale).expire_time()), Stamp(-Days(1)));
  EXPECT_EQ(StampOf(SnapshotOf(sale).grace_expire_time()), Stamp(Days(7)));
}

TEST(PlayMappingTest, AHoldPauseCancellationOrExpiryClearsTheGrace) {
  PlaySale sale = PlaySale::Subscription();
  for (const std::string state : {"ON_HOLD", "PAUSED", "CANCELED", "EXPIRED"}) {
    sale.SetState(state);
    const StoreEvent event = SnapshotOf(sale);
    EXPECT_FALSE(event.has_grace_expire_time()) << state;
    EXPECT_EQ(FromProto(event.expire_time()) > absl::Now(), state == "CANCELED") << state;
  }
}

TEST(PlayMappingTest, EachAddOnIsAnItemAndOnlyTheLastEventHasTheMessagesId) {
  PlaySale sale = PlaySale::Subscription();
  sale.state["lineItems"].push_back(Patched(sale.item(), {{"productId", "add_on"}}));
  sale.order()["lineItems"].push_back(
      {{"productId", "add_on"}, {"total", {{"currencyCode", "USD"}, {"units", "2"}}}});
  const edge::Events events = MapPlay(sale, sale.Changed(4));
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].item_id(), "vip_monthly");
  EXPECT_THAT(events[0].event_id(), StartsWith("42:"));
  EXPECT_EQ(events[1].item_id(), "add_on");
  EXPECT_EQ(events[1].price_micros(), 2'000'000);
  EXPECT_EQ(events[1].event_id(), "42");
}

TEST(PlayMappingTest, TheCarriedOverItemOfADeferredReplacementNeverGrants) {
  PlaySale sale = PlaySale::Subscription();
  sale.state["linkedPurchaseToken"] = "old";
  sale.item()["deferredItemReplacement"]["productId"] = "basic";
  sale.state["lineItems"].push_back({{"productId", "basic"}});
  const StoreEvent waiting = SnapshotOf(sale);
  EXPECT_TRUE(waiting.access_only());
  EXPECT_EQ(waiting.replaces_purchase_id(), "old");

  sale.item().erase("deferredItemReplacement");
  sale.AddOrder("next", "basic");
  sale.state["lineItems"][1].update(
      {{"expiryTime", Stamp(Days(50))},
       {"latestSuccessfulOrderId", "next"},
       {"itemReplacement", {{"productId", "vip_monthly"}, {"replacementMode", "DEFERRED"}}}});
  const edge::Events started = MapPlay(sale, sale.Changed(2));
  ASSERT_EQ(started.size(), 2);
  EXPECT_TRUE(started[0].access_only());
  EXPECT_FALSE(started[1].access_only());
}

TEST(PlayMappingTest, AnItemPaidForUnderTheReplacedTokenNeverGrants) {
  PlaySale sale = PlaySale::Subscription();
  sale.state["linkedPurchaseToken"] = "old";
  EXPECT_FALSE(SnapshotOf(sale).access_only());
  sale.order()["purchaseToken"] = "old";
  EXPECT_TRUE(SnapshotOf(sale).access_only());
}

TEST(PlayMappingTest, AReplacedTokenIsRevokedAndKeepsTheLengthOfItsPeriod) {
  PlaySale sale = PlaySale::Subscription();
  sale.SetState("EXPIRED");
  sale.state["canceledStateContext"]["replacementCancellation"] = json::object();
  sale.item()["expiryTime"] = Stamp(-absl::Minutes(1));
  const edge::Events events = MapPlay(sale, sale.Changed(13));
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].type(), StoreEvent::REVOKE);
  EXPECT_EQ(StampOf(events[1].expire_time()), Stamp(Days(20)));
}

TEST(PlayMappingTest, ATopUpTakesOverWhenItIsBought) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", Days(5));
  sale.state["startTime"] = Stamp(-Days(1));
  sale.item() = Patched(sale.item(), {{"autoRenewingPlan", nullptr}, {"prepaidPlan", json::object()}});
  EXPECT_EQ(StampOf(SnapshotOf(sale).start_time()), Stamp(-Days(1)));
  EXPECT_FALSE(SnapshotOf(sale).has_grace_expire_time());
}

TEST(PlayMappingTest, AResubscriptionInThePlayStoreFindsItsEarlierOwner) {
  PlaySale sale = PlaySale::Subscription();
  sale.state["outOfAppPurchaseContext"] = {
      {"expiredExternalAccountIdentifiers", sale.state["externalAccountIdentifiers"]},
      {"expiredPurchaseToken", "lapsed"}};
  sale.state.erase("externalAccountIdentifiers");
  EXPECT_EQ(SnapshotOf(sale).account_id(), sale.account);
  EXPECT_EQ(SnapshotOf(sale).replaces_purchase_id(), "lapsed");
}

TEST(PlayMappingTest, AVoidByQuantityIsTheTotalSoFarAndOutranksWhatASnapshotShows) {
  PlaySale sale = PlaySale::Product("gems_100", 10);
  sale.item()["productOfferDetails"]["refundableQuantity"] = 5;
  const StoreEvent announced = MapPlay(sale, sale.Voided(true)).front();
  const StoreEvent shown = MapPlay(sale, sale.Changed(1)).front();
  EXPECT_EQ(announced.refunded_quantity(), 5);
  EXPECT_EQ(shown.refunded_quantity(), 5);
  EXPECT_EQ(StampOf(shown.event_time()), Stamp(-Days(1)));
  EXPECT_GT(FromProto(announced.event_time()), FromProto(shown.event_time()));
}

TEST(PlayMappingTest, AVoidedOrderKeepsItsAccessOnlyWhileGoogleGivesIt) {
  PlaySale sale = PlaySale::Subscription();
  const StoreEvent running = MapPlay(sale, sale.Voided()).back();
  EXPECT_EQ(running.type(), StoreEvent::REFUND);
  EXPECT_EQ(running.transaction_id(), sale.order_id);
  EXPECT_EQ(running.item_id(), "");
  EXPECT_TRUE(running.keep_access());
  sale.SetState("EXPIRED");
  RefundFourDollars(sale.order());
  const StoreEvent prorated = MapPlay(sale, sale.Voided()).back();
  EXPECT_FALSE(prorated.keep_access());
  EXPECT_EQ(prorated.refunded_milli_percent(), 40'000);
}

TEST(PlayMappingTest, AVoidOfAForgottenTokenGoesToBothEnvironmentsWithThePartThatItsOrderShows) {
  PlaySale sale = PlaySale::Product("gems_100", 10);
  EXPECT_EQ(OnlyEvent(MapPlay(sale, sale.Voided(true), false)).type(), StoreEvent::NOTICE);
  RefundFourDollars(sale.order());
  const edge::Events events = MapPlay(sale, sale.Voided(true), false);
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].environment(), v1::SANDBOX);
  EXPECT_EQ(events[1].environment(), v1::PRODUCTION);
  EXPECT_EQ(events[1].refunded_milli_percent(), 40'000);
}

TEST(PlayMappingTest, AChargebackReviewIsARefundRequestDueADayAfterGoogleAsked) {
  const PlaySale sale = PlaySale::Product();
  const StoreEvent request =
      MapPlay(sale, Patched(sale.UnderReview(), {{"eventTimeMillis", "1790000000000"}})).back();
  EXPECT_EQ(request.type(), StoreEvent::CONSUMPTION_REQUEST);
  EXPECT_EQ(request.event_time().seconds(), 1'790'000'000);
  EXPECT_EQ(request.respond_by_time().seconds(), 1'790'086'400);
  EXPECT_EQ(request.response_token(), "review-" + sale.order_id);
}

}  // namespace
}  // namespace entitled::test
