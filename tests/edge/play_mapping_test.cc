#include <map>

#include "tests/edge/play_events.h"

namespace entitled::test {
namespace {

using v1::StoreEvent;

TEST(PlayMappingTest, AProductIsKeyedByItsTokenAndPricedByItsOrder) {
  const PlaySale sale = PlaySale::Product("gems_100", 3);
  const StoreEvent event = SnapshotOf(sale);
  EXPECT_EQ(event.type(), StoreEvent::PURCHASE);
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

TEST(PlayMappingTest, AProductThatCostNothingGrantsInFull) {
  PlaySale points = PlaySale::Product();
  points.order()["lineItems"][0]["total"] = Usd(0);
  EXPECT_FALSE(SnapshotOf(points).access_only());
  PlaySale promo = PlaySale::Product();
  promo.state.erase("orderId");
  EXPECT_FALSE(SnapshotOf(promo).access_only());
  EXPECT_FALSE(SnapshotOf(promo).has_price_micros());
  EXPECT_FALSE(edge::play::LacksDetails(Fetched(promo)));
}

TEST(PlayMappingTest, ARentalEndsAfterItsPurchaseOptionsPeriod) {
  PlaySale sale = PlaySale::Product("remove_ads");
  EXPECT_FALSE(SnapshotOf(sale).has_rental_end_time());
  for (const auto& [period, days] : {std::pair("PT72H", 3), std::pair("P1W", 7), std::pair("P29DT24H", 30)}) {
    sale.Rent(period);
    EXPECT_EQ(StampOf(SnapshotOf(sale).rental_end_time()), Stamp(Days(days - 1))) << period;
    EXPECT_FALSE(edge::play::LacksDetails(Fetched(sale)));
  }
  sale.state["purchaseStateContext"]["purchaseState"] = "CANCELLED";
  EXPECT_EQ(SnapshotOf(sale).type(), StoreEvent::REVOKE);
}

TEST(PlayMappingTest, ARentalOfUnknownLengthGetsTwoDaysInAnEventThatAnyOtherOutranks) {
  for (const char* period : {"", "P", "a week"}) {
    PlaySale sale = PlaySale::Product("remove_ads");
    sale.Rent(period);
    EXPECT_EQ(StampOf(SnapshotOf(sale).rental_end_time()), Stamp(Days(1))) << period;
    EXPECT_EQ(StampOf(SnapshotOf(sale).event_time()), Stamp(-Days(1)));
    EXPECT_TRUE(edge::play::LacksDetails(Fetched(sale)));
  }
}

TEST(PlayMappingTest, ARefundWithoutRevocationKeepsAccessWhateverTheRefundableQuantity) {
  for (const json& left : {json(1), json(0), json(nullptr)}) {
    PlaySale sale = PlaySale::Product("remove_ads");
    sale.RefundWhole(sale.order_id);
    sale.item()["productOfferDetails"]["refundableQuantity"] = left;
    const StoreEvent refund = MapPlay(sale, sale.Changed(1)).front();
    EXPECT_EQ(refund.type(), StoreEvent::REFUND) << left;
    EXPECT_TRUE(refund.keep_access()) << left;
    EXPECT_FALSE(refund.has_refunded_milli_percent()) << left;
    EXPECT_FALSE(MapPlay(sale, sale.Voided()).back().keep_access());
  }
}

TEST(PlayMappingTest, APartialRefundWithNoVoidCountsOnceItIsProcessed) {
  for (PlaySale sale : {PlaySale::Product(), PlaySale::Subscription()}) {
    sale.RefundPart(sale.order_id, 333);
    const StoreEvent refund = MapPlay(sale, sale.Changed(1)).front();
    EXPECT_EQ(refund.refunded_milli_percent(), 33'333);
    EXPECT_TRUE(refund.keep_access());
    sale.order()["orderHistory"]["partialRefundEvents"][0]["state"] = "PENDING";
    EXPECT_EQ(SnapshotOf(sale).type(), StoreEvent::PURCHASE);
  }
}

// Each item's refunded part, as the last REFUND of it has it.
std::map<std::string, int> RefundedItems(const edge::Events& events) {
  std::map<std::string, int> parts;
  for (const StoreEvent& event : events) {
    if (event.type() != StoreEvent::REFUND) continue;
    parts[event.item_id()] = event.has_refunded_milli_percent() ? event.refunded_milli_percent() : 100'000;
  }
  return parts;
}

TEST(PlayMappingTest, ARefundOfOneAddOnSparesTheOtherItems) {
  using testing::Pair;
  PlaySale sale = PlaySale::Subscription();
  sale.AddItem("add_on", 2997);
  PlaySale by_price = sale;
  by_price.RefundPart(sale.order_id, 2997);
  EXPECT_THAT(RefundedItems(MapPlay(by_price, sale.Changed(1))), ElementsAre(Pair("add_on", 100'000)));
  PlaySale goodwill = sale;
  goodwill.RefundPart(sale.order_id, 1998);
  EXPECT_THAT(RefundedItems(MapPlay(goodwill, sale.Changed(1))),
              ElementsAre(Pair("add_on", 50'000), Pair("vip_monthly", 50'000)));

  sale.state["lineItems"][1]["expiryTime"] = Stamp(-absl::Minutes(1));
  sale.state["lineItems"][1]["autoRenewingPlan"].erase("autoRenewEnabled");
  EXPECT_THAT(RefundedItems(MapPlay(sale, sale.Voided())),
              ElementsAre(Pair("add_on", 100'000), Pair("vip_monthly", 0)));
  // The revoked item counts, though the amount happens to be the other's price.
  sale.RefundPart(sale.order_id, 999);
  const edge::Events voided = MapPlay(sale, sale.Voided());
  EXPECT_THAT(RefundedItems(voided), ElementsAre(Pair("add_on", 33'333), Pair("vip_monthly", 0)));
  EXPECT_TRUE(voided.back().keep_access());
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
  sale.RefundPart(sale.order_id, 111);
  sale.RefundPart(sale.order_id, 222);
  const StoreEvent prorated = MapPlay(sale, sale.Voided()).back();
  EXPECT_FALSE(prorated.keep_access());
  EXPECT_EQ(prorated.refunded_milli_percent(), 33'333);
}

TEST(PlayMappingTest, AVoidOfAForgottenTokenGoesToBothEnvironmentsWithThePartThatItsOrderShows) {
  PlaySale sale = PlaySale::Product("gems_100", 10);
  EXPECT_EQ(OnlyEvent(MapPlay(sale, sale.Voided(true), false)).type(), StoreEvent::NOTICE);
  sale.RefundPart(sale.order_id, 111);
  sale.RefundPart(sale.order_id, 222);
  const edge::Events events = MapPlay(sale, sale.Voided(true), false);
  ASSERT_EQ(events.size(), 4);
  EXPECT_EQ(events[1].environment(), v1::SANDBOX);
  EXPECT_EQ(events[3].environment(), v1::PRODUCTION);
  EXPECT_EQ(events[2].refunded_milli_percent(), 11'111);
  EXPECT_EQ(events[3].refunded_milli_percent(), 33'333);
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
