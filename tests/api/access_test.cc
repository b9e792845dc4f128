#include "common/proto_time.h"
#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class Access : public ApiTest {
 public:
  Event Pass(double start_day, int quantity = 1) const {
    return ann.Purchase("ten_day_pass").With("start_time $0 quantity: $1", DayText(start_day), quantity);
  }

  const Event basic = ann.Purchase("vip_basic");
  const Event plus = basic.With("product_id: 'vip_plus'");
};

TEST_F(Access, AnUnknownAccountHasNoneAndAnUnknownNameIsAnError) {
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  EXPECT_THAT(client.CheckEntitlement(ann.Says("entitlement: 'VIP'")), IsRefusedFor("entitlement"));
  EXPECT_THAT(Must(client.ListEntitlements(ann.Says())).entitlements(), IsEmpty());
}

TEST_F(Access, ANonConsumableLastsUntilItsOwnRefund) {
  const Event first = ann.Buy("remove_ads");
  const Event second = ann.Buy("remove_ads");
  Deliver(first.Refund());
  EXPECT_THAT(ann.Access("no_ads"), Has("state: ACTIVE product_id: 'remove_ads'"));
  EXPECT_FALSE(ann.Access("no_ads").has_expire_time());
  Deliver(second.Refund());
  EXPECT_THAT(ann.Access("no_ads"), IsInactive());
  EXPECT_NE(ann.Access("no_ads").reason(), "");
  Deliver(first.Reversal());
  EXPECT_THAT(ann.Access("no_ads"), Has("state: ACTIVE"));
}

TEST_F(Access, ASubscriptionIsActiveThenInGraceThenOver) {
  const Event period = basic.Period(-30, 3);
  Deliver(period);
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(3));
  Deliver(period.Again().With("expire_time $0 grace_expire_time $1", DayText(-2), DayText(4)));
  EXPECT_THAT(ann.Access("vip"), Has("state: GRACE expire_time $0", DayText(4)));
  Deliver(period.Again().With("expire_time $0", DayText(-2)));
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  EXPECT_EQ(ann.Holds(), Paid(30));
}

TEST_F(Access, ItEndsByTheClockWithNoNotice) {
  const auto now = Must(client.CheckEvent(Fields(basic.Key()))).database_time();
  Deliver(basic.Period(-30, 0).With("expire_time {seconds: $0}", now.seconds() + 1));
  EXPECT_TRUE(Eventually([&] { return ann.Access("vip").state() == v1::Access::INACTIVE; }));
}

TEST_F(Access, APeriodGivesNothingBeforeItStartsAndThenFollowsOn) {
  Deliver(basic.Period(5, 35));
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  Deliver(basic.Period(-25, 5));
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(35));
}

TEST_F(Access, ItIsTheUnionOfAllThatTheAccountOwns) {
  Deliver(basic.Period(-30, -1).With("grace_expire_time $0", DayText(9)));
  ann.Buy("remove_ads");
  Deliver(Pass(-1));
  EXPECT_THAT(
      ALL_PAGES(client, ListEntitlements, entitlements, ann.Says("page_size: 1")),
      ElementsAre(Has("entitlement: 'no_ads' state: ACTIVE"), Has("entitlement: 'season' state: ACTIVE"),
                  Has("entitlement: 'vip' state: GRACE")));
}

TEST_F(Access, APlanChangeEndsTheOldPlanAndRefundsItsUnusedPart) {
  Deliver({plus.Period(-11, 19), basic.Period(-1, 29)});
  EXPECT_THAT(ann.Access("plus"), IsInactive());
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(29));
  EXPECT_EQ(ann.Holds(), Paid(100 + 30));
  EXPECT_THAT(Lookup(basic).transactions(0), Has("cut_time $0 refunded_milli_percent: 66667", DayText(-1)));
}

TEST_F(Access, ALongSubscriptionEndsTheSameWhenItsPeriodsComeNewestFirst) {
  // The plan changes halfway through each period, and only the oldest names the account.
  std::vector<Event> periods;
  periods.reserve(100);
  for (int i = 0; i < 100; ++i)
    periods.push_back((i % 2 == 0 ? plus : basic).Period(-1 - 10 * i, 19 - 10 * i).Without("account_id"));
  periods.back() = periods.back().With(ann.Says().text());
  Must(DeliverBatch(periods));
  EXPECT_EQ(ann.Holds(), Paid(300 + 49 * 150 + 50 * 15));
}

TEST_F(Access, OfARefundAndAnUnusedPartTheLargerCounts) {
  const Event old = plus.Period(-16, 14);
  Deliver({old, basic.Period(-1, 29), old.Refund().With("refunded_milli_percent: 10000")});
  EXPECT_EQ(ann.Holds(), Paid(150 + 30));
  Deliver(old.Refund().With("refunded_milli_percent: 90000"));
  EXPECT_EQ(ann.Holds(), Paid(30 + 30));
}

TEST_F(Access, AnEarlyRenewalOrAFreePlanChangeRefundsNothing) {
  Deliver({plus.Period(-21, 9), plus.Period(-11, 19), basic.Period(-1, 29).With("access_only: true")});
  EXPECT_EQ(ann.Holds(), Paid(600));
  EXPECT_THAT(ann.Access("plus"), IsInactive());
  EXPECT_THAT(ann.Access("no_ads"), IsActiveUntil(29));
}

TEST_F(Access, AReplacingPurchaseCutsTheOldOneShortWhoeverOwnsIt) {
  Deliver({bob.Purchase("vip_basic").Period(-1, 29).With("replaces_purchase_id: '$0'", plus->purchase_id()),
           plus.Period(-16, 14)});
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  EXPECT_EQ(ann.Holds(), Paid(150));
}

TEST_F(Access, TheLinesOfAnOrderDoNotCutEachOther) {
  Deliver({plus.Period(-11, 19).With("item_id: 'base'"), basic.Period(-1, 19).With("item_id: 'add-on'")});
  EXPECT_THAT(ann.Access("plus"), IsActiveUntil(19));
  EXPECT_EQ(ann.Holds(), Paid(330));
}

TEST_F(Access, ARefundEndsOnlyItsOwnPeriodUnlessItKeepsAccess) {
  const Event old = basic.Period(-31, -1);
  const Event current = basic.Period(-1, 29);
  Deliver({old, current, old.Refund(), current.Refund().With("keep_access: true")});
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(29));
  EXPECT_EQ(ann.Holds(), Wallet());
  Deliver(current.Refund().With("refunded_milli_percent: 1000"));
  EXPECT_THAT(ann.Access("vip"), IsInactive());
}

TEST_F(Access, ARevocationHoldsUntilAPurchaseWithALaterTime) {
  const Event shared = basic.Period(-9, 21).With("access_only: true");
  Deliver({shared.On(-9), shared.Then(v1::StoreEvent::REVOKE).On(-5),
           shared.Again().On(-5).With("event_id: '~$0'", ann.id())});
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  Deliver(shared.Again().On(-4));
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(21));
  EXPECT_THAT(ann.Entries(), IsEmpty());
}

TEST_F(Access, PassesQueueBackToBackAndMoveUpWhenOneIsRefunded) {
  const Event first = Pass(-15);
  const Event second = Pass(-12, 3);
  Deliver({Pass(-100), second, first, Pass(-2)});
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(35));
  Deliver(second.Refund().With("refunded_quantity: 1"));
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(25));
  Deliver(first.Refund());
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(18));
  Deliver(second.Refund());
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(8));
}

TEST_F(Access, APassStartsAtItsEarliestPurchaseByDefault) {
  const Event pass = ann.Purchase("ten_day_pass");
  Deliver({pass.On(-2), pass.Again().On(-4)});
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(6));
}

TEST_F(Access, AHugeQuantityOfPassesStillHasATimeThatCanBePrinted) {
  Deliver(Pass(-1).With("quantity: 1000000000000"));
  constexpr int64_t kEndOfYear9999 = 253'402'300'799;
  EXPECT_THAT(ann.Access("season"), Has("state: ACTIVE"));
  EXPECT_LE(ann.Access("season").expire_time().seconds(), kEndOfYear9999);
}

TEST_F(Access, APromotionComesAndGoesAndLeavesPurchasesAlone) {
  Deliver(basic.Period(-1, 3));
  Must(client.GrantPromotion(ann.Says("entitlement: 'vip' expire_time $0", DayText(7))));
  const Fields hour = ann.Says("request_id: 'hour' entitlement: 'vip' duration {seconds: 3600}");
  const auto given = Must(client.GrantPromotion(hour));
  EXPECT_LT(FromProto(given.expire_time()), Day(0));
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(7));
  EXPECT_THAT(client.RevokePromotion(ann.Says("entitlement: 'vip'")), Has("revoked: 2"));
  EXPECT_THAT(client.GrantPromotion(hour), Has(given.ShortDebugString()));
  EXPECT_THAT(client.RevokePromotion(ann.Says("entitlement: 'vip'")), Has("revoked: 0"));
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(3));
}

TEST_F(Access, APromotionNeedsAKnownNameAndOneLength) {
  EXPECT_THAT(client.GrantPromotion(ann.Says("entitlement: 'typo' duration {seconds: 9}")),
              IsRefusedFor("entitlement"));
  EXPECT_THAT(client.GrantPromotion(ann.Says("entitlement: 'vip'")), IsRefusedFor("duration"));
  EXPECT_THAT(client.GrantPromotion(ann.Says("entitlement: 'vip' duration {seconds: -9}")),
              IsRefusedFor("duration"));
  EXPECT_THAT(
      client.GrantPromotion(ann.Says("entitlement: 'vip' duration {seconds: 9} expire_time $0", DayText(1))),
      IsRefusedFor("expire_time"));
}

using Seasons = ApiTest;

TEST_F(Seasons, APassThatArrivesLateAndQueuesAheadOfASeasonPassPushesItTowardsItsEnd) {
  const std::string spring = UniqueId("spring");
  Must(ExtendCatalog(
      client,
      Fields("products {id: '$0' kind: PASS entitlements: 'season' duration {seconds: 864000} end_time $1}",
             spring, DayText(18))));
  Deliver({ann.Purchase("ten_day_pass").On(-5), ann.Purchase(spring).On(-2),
           ann.Purchase("ten_day_pass").On(-3)});
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(18));
}

}  // namespace
}  // namespace entitled::test
