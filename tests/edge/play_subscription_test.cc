#include "tests/edge/play_events.h"
#include "tests/edge/play_fixture.h"

namespace entitled::test {
namespace {

v1::Subscription SubscriptionOf(const PlaySale& sale) {
  v1::ListSubscriptionsRequest request;
  request.set_account_id(sale.account);
  return Must(Service().ListSubscriptions(request)).subscriptions().at(0);
}

TEST_F(PlayEdgeTest, ASubscriptionGoesThroughSilentGraceHoldRecoveryAndRevocation) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(30) - absl::Hours(2));
  Send(sale, sale.Changed(4));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::GRACE);
  sale.SetState("ON_HOLD");
  Send(sale, sale.Changed(5));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::INACTIVE);
  EXPECT_EQ(SubscriptionOf(sale).state(), v1::Subscription::ON_HOLD);
  sale.SetState("ACTIVE");
  sale.Renew(-absl::Minutes(5));
  Send(sale, sale.Changed(1));
  Send(sale, sale.Changed(5));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::ACTIVE);
  EXPECT_TRUE(SubscriptionOf(sale).will_renew());
  sale.SetState("CANCELED");
  Send(sale, sale.Changed(3));
  EXPECT_FALSE(SubscriptionOf(sale).will_renew());
  sale.SetState("EXPIRED");
  sale.item()["expiryTime"] = Stamp(-absl::Minutes(1));
  Send(sale, sale.Changed(12));
  Send(sale, sale.Voided());
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::INACTIVE);
  EXPECT_THAT(GemEntries(sale.account), ElementsAre(30, 30, -30));
}

TEST_F(PlayEdgeTest, APlanChangeEndsTheOldAccessAndLeavesItsCurrency) {
  PlaySale old = PlaySale::Subscription();
  Send(old, old.Changed(4));
  const PlaySale upgrade = old.ReplaceWith("vip_yearly", "CHARGE_FULL_PRICE", 999, Days(400));
  Send(upgrade, upgrade.Changed(4));
  Send(old, old.Changed(13));
  EXPECT_THAT(GemEntries(old.account), ElementsAre(30));
  EXPECT_EQ(AccessTo("vip", old.account), v1::Access::INACTIVE);
}

TEST_F(PlayEdgeTest, RepeatedProratedChangesGrantOnlyWhatWasPaidFor) {
  PlaySale sale = PlaySale::Subscription();
  Send(sale, sale.Changed(4));
  for (int i = 0; i < 3; ++i) {
    const PlaySale next = sale.ReplaceWith("vip_monthly", "CHARGE_PRORATED_PRICE", 333, Days(20));
    play_.Put(sale);
    Send(next, next.Changed(4));
    Send(sale, sale.Changed(13));
    sale = next;
  }
  EXPECT_THAT(GemEntries(sale.account), ElementsAre(30, 10, 10, 10));
}

TEST_F(PlayEdgeTest, AnItemKeptBesideAnAddOnKeepsItsAccessAndItsCurrencyUntilItsOrderIsRefunded) {
  PlaySale old = PlaySale::Subscription();
  Send(old, old.Changed(4));
  const json kept =
      Patched(old.item(),
              {{"itemReplacement", {{"productId", "vip_monthly"}, {"replacementMode", "KEEP_EXISTING"}}}});
  PlaySale next = old.ReplaceWith("add_on", "", 200, Days(20));
  next.state["lineItems"].push_back(kept);
  next.state.erase("externalAccountIdentifiers");
  play_.Put(old);
  Send(next, next.Changed(4));
  EXPECT_THAT(GemEntries(old.account), ElementsAre(30));
  EXPECT_EQ(AccessTo("vip", old.account), v1::Access::ACTIVE);
  EXPECT_TRUE(Eventually([&] { return play_.Acknowledged(next); }));

  old.RefundWhole(old.order_id);
  play_.Put(old);
  Send(next, next.Changed(17));
  EXPECT_THAT(GemEntries(old.account), ElementsAre(30, -30));
  EXPECT_EQ(AccessTo("vip", old.account), v1::Access::ACTIVE);
}

TEST_F(PlayEdgeTest, SkippedRenewalsAndTheirRefundsAreReadInOneCallAndCountOnce) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(95));
  const std::string first = sale.order_id;
  for (const int days : {65, 35, 5}) sale.Renew(-Days(days));
  for (const int type : {4, 2}) Send(sale, sale.Changed(type));
  EXPECT_THAT(GemEntries(sale.account), ElementsAre(30, 30, 30, 30));
  EXPECT_EQ(play_.Calls("orders") + play_.Calls("order"), 2);
  sale.RefundWhole(first + "..0");
  Send(sale, sale.Changed(3));
  EXPECT_THAT(GemEntries(sale.account), ElementsAre(30, 30, 30, 30, -30));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::ACTIVE);
}

TEST_F(PlayEdgeTest, AnOrderThatGoogleLacksSparesTheOthers) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(95));
  const std::string first = sale.order_id;
  for (const int days : {65, 35, 5}) sale.Renew(-Days(days));
  sale.orders.erase(first + "..0");
  Send(sale, sale.Changed(4));
  EXPECT_EQ(Gems(sale.account), 90);
}

TEST_F(PlayEdgeTest, TheRenewalsOfAReplacedTokenAreReadOnce) {
  PlaySale old = PlaySale::Subscription("vip_monthly", -Days(40));
  // The first period is stored directly, so that no refresh comes to fill the gap.
  v1::StoreEvent first = SnapshotOf(old);
  first.set_app_id(play_.package_name());
  first.set_event_id(UniqueId("first"));
  first.clear_refreshable();
  Ingest(Service(), first);
  old.Renew(-Days(10));
  const PlaySale next = old.ReplaceWith("vip_monthly", "WITHOUT_PRORATION", 0, Days(20));
  play_.Put(old);
  for (int i = 0; i < 2; ++i) Send(next, next.Changed(4));
  EXPECT_THAT(GemEntries(old.account), ElementsAre(30, 30));
  EXPECT_EQ(play_.Calls("subscription"), 3);
}

TEST_F(PlayEdgeTest, APeriodThatEndsWithNoWordIsCheckedWithGoogle) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(30) - absl::Hours(1));
  play_.Put(sale);
  // No edge may look before Google has renewed it.
  edge_.program().Stop();
  {
    v1::IngestEventRequest request;
    *request.mutable_event() = SnapshotOf(sale);
    request.mutable_event()->set_app_id(play_.package_name());
    request.mutable_event()->set_event_id("1");
    Must(Service().IngestEvent(request));
  }
  sale.Renew(-absl::Hours(1));
  play_.Put(sale);
  const Edge edge(flags_);
  EXPECT_TRUE(Eventually([&] { return Gems(sale.account) == 60; }));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::ACTIVE);
}

TEST_F(PlayEdgeTest, ARefreshFindsAPurchaseByItsTokenOrItsOrder) {
  const PlaySale gems = PlaySale::Product();
  const PlaySale vip = PlaySale::Subscription();
  play_.Put(gems);
  play_.Put(vip);
  EXPECT_THAT(Refresh(gems.order_id, "").purchase_ids(), ElementsAre(gems.token));
  EXPECT_THAT(Refresh(vip.token, play_.package_name()).purchase_ids(), ElementsAre(vip.token));
  EXPECT_EQ(Gems(gems.account) + Gems(vip.account), 130);
  EXPECT_THAT(Refresh("GPA.0000", play_.package_name()).problem(), HasSubstr("does not know the order"));
}

}  // namespace
}  // namespace entitled::test
