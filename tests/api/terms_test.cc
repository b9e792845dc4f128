#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

using Terms = ApiTest;

TEST_F(Terms, AProratedUpgradeGrantsItsPartAndTheOldPeriodKeepsItsCurrency) {
  const Event old = ann.Purchase("vip_basic").Period(-20, 10);
  const Event upgrade =
      ann.Purchase("vip_plus")
          .Period(-5, 10)
          .With("replaces_purchase_id: '$0' keep_replaced_credits: true paid_milli_percent: 45000",
                old->purchase_id());
  Deliver({upgrade, old});
  EXPECT_EQ(ann.Holds(), Paid(30 + 135));
  Deliver(upgrade.Refund().With("refunded_milli_percent: 20000"));
  EXPECT_EQ(ann.Holds(), Paid(30 + 108));
}

TEST_F(Terms, ThePlanIsLookedUpFirstAndThenTheProductAmongIdsAndStoreIds) {
  const std::string club = UniqueId("club");
  Must(ExtendCatalog(client, Fields(R"(
      products {id: '$0' kind: SUBSCRIPTION credits {currency: 'gem' amount: 1} store_ids: '$0.ios'}
      products {id: '$0:yearly' kind: SUBSCRIPTION credits {currency: 'gem' amount: 100} store_ids: '$0.ios:y'})",
                                    club)));
  const auto buy = [&](const std::string& product, const std::string& plan) {
    const int64_t before = ann.Holds().paid;
    Deliver(ann.Purchase(club + product).Period(-1, 9).With("plan_id: '$0'", plan));
    return ann.Holds().paid - before;
  };
  EXPECT_EQ(buy("", "yearly"), 100);
  EXPECT_EQ(buy("", "monthly"), 1);
  EXPECT_EQ(buy(".ios", ""), 1);
  EXPECT_EQ(buy(".ios", "y"), 100);
  EXPECT_THAT(
      ExtendCatalog(client, Fields("products {id: 'twin' kind: CONSUMABLE store_ids: '$0.ios'}", club)),
      IsRefusedFor("store_ids"));
}

TEST_F(Terms, ARentalEnds) {
  const auto rental = [](const Player& player, double end) {
    return player.Purchase("remove_ads").With("start_time $0 rental_end_time $1", DayText(-3), DayText(end));
  };
  Deliver({rental(ann, 2), rental(bob, -1)});
  EXPECT_THAT(ann.Access("no_ads"), IsActiveUntil(2));
  EXPECT_THAT(bob.Access("no_ads"), IsInactive());
}

TEST_F(Terms, ARefundOfSeatsTakesBackOnlyTheCreatorsShare) {
  const std::string product =
      AddProduct(Fields("creator_shares {account_id: '$0' basis_points: 5000}", bob.id()));
  const Event purchase = ann.Purchase(product).With("price_micros: 1000 price_currency: 'USD'");
  Deliver({purchase, purchase.Refund().With("refunded_milli_percent: 40000 keep_credits: true")});
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_THAT(bob.Earnings(), Has("earnings {owed_micros: 300}"));
}

TEST_F(Terms, HowMuchOfANonConsumableIsUsedIsLeftOut) {
  Deliver(ann.Buy("remove_ads").RefundRequest());
  EXPECT_FALSE(ann.RefundRequests().at(0).has_consumed_milli_percent());
}

TEST_F(Terms, TheEarliestOfManyReplacementsCutsThePeriod) {
  const Event old = ann.Purchase("vip_basic").Period(-30, 30);
  const auto heir = [&](double day) {
    return bob.Purchase("vip_basic").Period(day, 40).With("replaces_purchase_id: '$0'", old->purchase_id());
  };
  const Event earliest = heir(-9);
  Deliver({old, heir(-40), heir(-5), earliest, heir(-7)});
  EXPECT_THAT(Lookup(old), Has("transactions {cut_time $0}", DayText(-9)));
  Deliver(earliest.Again().With("start_time $0", DayText(-2)));
  EXPECT_THAT(Lookup(old), Has("transactions {cut_time $0}", DayText(-7)));
}

TEST_F(Terms, FindForgivesCaseAndSpacesInAnOrderNumberAndSeesALoneRefund) {
  const Event refund = ann.Purchase().Refund();
  const Event period_refund = ann.Purchase().Period(-1, 9).Refund();
  const Event one_time_refund = ann.Purchase().Refund().With("order_id: 'GPA.9999-0000'");
  Deliver({ann.Purchase().With("order_id: 'GPA.1234-5678'"), refund, period_refund, one_time_refund});
  for (const std::string& id : {std::string(" gpa. 1234-5678 "), refund->purchase_id(),
                                period_refund->transaction_id(), std::string("GPA.9999-0000")})
    EXPECT_THAT(Must(client.FindPurchases(Fields("id: '$0'", id))).transactions(), SizeIs(1)) << id;
}

}  // namespace
}  // namespace entitled::test
