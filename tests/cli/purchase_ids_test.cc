#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

class PurchaseIds : public testing::Test {
 protected:
  // An ownerless Play purchase of 100 gems, with our order number.
  v1::StoreEvent Order(v1::Environment environment = v1::PRODUCTION) const {
    v1::StoreEvent purchase = PurchaseEvent("");
    purchase.set_store(v1::PLAY_STORE);
    purchase.set_environment(environment);
    purchase.set_order_id(order);
    Ingest(ctl.client(), purchase);
    return purchase;
  }

  const Ctl ctl;
  const std::string player = UniqueId("player");
  const std::string order = UniqueId("GPA.3312");
};

TEST_F(PurchaseIds, AnOrderNumberAssignsAndShowsItsPurchase) {
  const v1::StoreEvent purchase = Order();
  EXPECT_THAT(ctl({"purchases", "assign", "play_store", order, player}),
              HasSubstr("Purchase: " + purchase.purchase_id()));
  EXPECT_EQ(NetBalance(ctl.client(), player), 100);
  EXPECT_THAT(ctl({"purchases", "show", "play_store", order}), HasSubstr("Owner: " + player));
}

TEST_F(PurchaseIds, AnUnknownIdIsRefusedAndNothingIsStored) {
  EXPECT_THAT(ctl.Try({"purchases", "assign", "play_store", order, player}), Exits(3, "add --ahead"));
  EXPECT_THAT(ctl.Try({"purchases", "assign", "play_store", order, player, "--ahead"}),
              Exits(2, "order number"));
  EXPECT_THAT(ctl.Try({"purchases", "handover", "play_store", order, player}), Exits(3));
  EXPECT_THAT(ctl.Try({"purchases", "show", "play_store", order}),
              Exits(3, "purchases refresh play_store ID"));
  EXPECT_THAT(ctl.Try({"purchases", "find", order}), Exits(3, "purchases refresh app_store ID"));
}

TEST_F(PurchaseIds, APurchaseCanBeAssignedAheadOfItsArrival) {
  const v1::StoreEvent purchase = PurchaseEvent("");
  ctl({"purchases", "assign", "app_store", purchase.purchase_id(), player, "--ahead"});
  EXPECT_THAT(ctl({"purchases", "show", "app_store", purchase.purchase_id()}), HasSubstr("Assigned: yes"));
  EXPECT_EQ(Ingest(ctl.client(), purchase), v1::APPLIED);
  EXPECT_EQ(NetBalance(ctl.client(), player), 100);
}

TEST_F(PurchaseIds, AnIdOfSeveralPurchasesListsThemAndChangesNone) {
  const v1::StoreEvent first = Order();
  const v1::StoreEvent second = Order();
  EXPECT_THAT(
      ctl.Try({"purchases", "assign", "play_store", order, player, "--ahead"}),
      AllOf(Exits(2, "fits 2 purchases"), Exits(2, first.purchase_id()), Exits(2, second.purchase_id())));
  EXPECT_EQ(NetBalance(ctl.client(), player), 0);
}

TEST_F(PurchaseIds, APurchasesOwnIdOutranksAnothersOrderId) {
  const v1::StoreEvent meant = PurchaseEvent("");
  v1::StoreEvent other = PurchaseEvent("", "gold_1000");
  other.set_order_id(meant.purchase_id());
  Ingest(ctl.client(), meant);
  Ingest(ctl.client(), other);
  ctl({"purchases", "assign", "app_store", meant.purchase_id(), player});
  EXPECT_EQ(NetBalance(ctl.client(), player), 100);
  EXPECT_EQ(NetBalance(ctl.client(), player, "gold"), 0);
}

TEST_F(PurchaseIds, AMatchInTheOtherEnvironmentOrStoreIsMentioned) {
  Order(v1::SANDBOX);
  EXPECT_THAT(ctl.Try({"purchases", "find", order}), Exits(3, "add --sandbox"));
  EXPECT_THAT(ctl.Try({"purchases", "assign", "play_store", order, player}), Exits(3, "add --sandbox"));
  Order();
  EXPECT_THAT(ctl.Try({"purchases", "find", order}), Exits(0, "add --sandbox"));
  EXPECT_THAT(ctl.Try({"purchases", "find", order, "--sandbox"}), Exits(0, "leave out --sandbox"));
  EXPECT_THAT(ctl.Try({"purchases", "assign", "app_store", order, player}),
              Exits(3, "a match in play_store"));
}

TEST_F(PurchaseIds, AnOrderNumberMayBeTypedLoosely) {
  v1::StoreEvent purchase = PurchaseEvent("");
  purchase.set_store(v1::PLAY_STORE);
  purchase.set_order_id("GPA.3312-4455-6677-88990");
  Ingest(ctl.client(), purchase);
  ctl({"purchases", "assign", "play_store", " gpa.3312-4455-6677-88990 ", player});
  EXPECT_EQ(NetBalance(ctl.client(), player), 100);
}

TEST_F(PurchaseIds, ARefundWithoutItsPurchaseIsShownAsSuch) {
  const v1::StoreEvent refund = FollowUp(PurchaseEvent(player), v1::StoreEvent::REFUND);
  Ingest(ctl.client(), refund);
  EXPECT_THAT(
      ctl({"purchases", "find", refund.purchase_id()}),
      AllOf(HasSubstr("unknown its purchase has not arrived, only a refund"), Not(HasSubstr("1970"))));
}

TEST_F(PurchaseIds, AHandoverMovesAccessAndExplainSaysWhere) {
  v1::StoreEvent purchase = PurchaseEvent(player, "remove_ads");
  purchase.set_order_id(order);
  Ingest(ctl.client(), purchase);
  const std::string heir = UniqueId("heir");
  EXPECT_THAT(ctl({"purchases", "handover", "app_store", order, heir}), HasSubstr("handed over to " + heir));
  EXPECT_THAT(ctl({"account", "explain", player}),
              HasSubstr("no_ads INACTIVE the latest purchase, remove_ads, was handed over to " + heir));
  EXPECT_THAT(ctl({"account", "explain", heir}), HasSubstr("no_ads ACTIVE"));
}

}  // namespace
}  // namespace entitled::test
