#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class Grants : public ApiTest {
 public:
  absl::Status Reward(const Player& player, const Event& purchase, const std::string& more = "") const {
    return client
        .Grant(player.Says("amounts {currency: 'gem' amount: 50} reward_for {store: $0 purchase_id: '$1'} $2",
                           v1::Store_Name(purchase->store()), purchase->purchase_id(), more))
        .status();
  }
  absl::Status Reverse(const std::string& id) const {
    return client.ReverseGrant(ann.Says("grant_request_id: '$0'", id)).status();
  }
};

TEST_F(Grants, ABonusIsFreeAndGoesAndReturnsWithItsPurchase) {
  const Event purchase = ann.Buy(AddProduct(Fields("bonus_credits {currency: 'gem' amount: 20}")));
  EXPECT_EQ(ann.Holds(), (Wallet{100, 20}));
  Deliver(purchase.Refund().With("refunded_milli_percent: 50000"));
  EXPECT_EQ(ann.Holds(), (Wallet{50, 10}));
  Deliver(purchase.Reversal());
  EXPECT_THAT(Lookup(purchase), Has("transactions {credits {amount: 100} bonus_credits {amount: 20}}"));
  EXPECT_EQ(ann.Holds(), (Wallet{100, 20}));
}

TEST_F(Grants, ARewardMovesInStepWithTheRefundWhicheverComesFirst) {
  const Event purchase = ann.Buy();
  Must(Reward(ann, purchase, "request_id: 'first'"));
  Deliver(purchase.Refund().With("refunded_milli_percent: 40000"));
  Must(Reward(ann, purchase));
  EXPECT_EQ(ann.Holds(), (Wallet{60, 60}));
  Must(Reverse("first"));
  Deliver(purchase.Reversal());
  EXPECT_EQ(ann.Holds(), (Wallet{100, 50}));
  EXPECT_THAT(Reward(bob, purchase), FailsWith(StatusCode::kFailedPrecondition, "NOT_OWNED"));
}

TEST_F(Grants, ARewardThatComesBeforeItsPurchaseLeavesItsIdFree) {
  const Event purchase = ann.Purchase();
  EXPECT_THAT(Reward(ann, purchase, "request_id: 'first'"), FailsWith(StatusCode::kNotFound));
  Deliver(purchase);
  EXPECT_THAT(Reward(ann, purchase, "request_id: 'first'"), IsOk());
}

TEST_F(Grants, AGrantIsReversedOnceAndWhatWasSpentIsOwed) {
  const std::string grant = ann.Grant(50, "token");
  const std::string spend = ann.Spend(30, "token");
  Must(Reverse(grant));
  EXPECT_EQ(ann.Holds("token"), Debt(30));
  EXPECT_THAT(Reverse(grant), FailsWith(StatusCode::kFailedPrecondition, "ALREADY_REVERSED"));
  EXPECT_THAT(Reverse(spend), FailsWith(StatusCode::kNotFound));
}

TEST_F(Grants, OneOfFormat1CanBeReversedToo) {
  const std::string grant = ann.Grant(50);
  Must(client.ReverseSpend(ann.Says("request_id: 'undo' spend_request_id: '$0'", ann.Spend(30))));
  Primary().database().Query("UPDATE requests SET kind = 0 WHERE request_id = $1", {grant});
  EXPECT_THAT(Reverse("undo"), FailsWith(StatusCode::kNotFound));
  Must(Reverse(grant));
  EXPECT_EQ(ann.Holds(), Wallet());
}

TEST_F(Grants, ABatchPaysEachOnceAndARefusalSparesTheRest) {
  const auto batch = [&](const char* more) {
    return client.BatchGrant(Fields(R"(
        requests {request_id: 'a' account_id: '$0' amounts {currency: 'gem' amount: 5}}
        requests {request_id: 'a' account_id: '$1' amounts {currency: 'gems' amount: 5}}
        requests {request_id: 'b' account_id: '$1' amounts {currency: 'gem' amount: 7}} $2)",
                                    ann.id(), bob.id(), more));
  };
  const auto first_time =
      Has("results {outcome: APPLIED} results {outcome: REJECTED} results {outcome: APPLIED}");
  EXPECT_THAT(batch("validate_only: true"), first_time);
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_THAT(batch(""), first_time);
  EXPECT_THAT(batch(""),
              Has("results {outcome: DUPLICATE} results {outcome: REJECTED} results {outcome: DUPLICATE}"));
  EXPECT_EQ(ann.Holds(), Free(5));
  EXPECT_EQ(bob.Holds(), Free(7));
}

TEST_F(Grants, ASeasonGivesNoAccessAfterItsEnd) {
  const std::string name = UniqueId("season");
  Must(ExtendCatalog(client, Fields(R"(
      products {id: '$0.pass' kind: PASS duration {seconds: 864000} entitlements: '$0' end_time $1}
      products {id: '$0.key' kind: NON_CONSUMABLE entitlements: '$0' end_time $1}
      products {id: '$0.old' kind: NON_CONSUMABLE entitlements: '$0' end_time $2 price {currency: 'gem' amount: 1}})",
                                    name, DayText(3), DayText(-1))));
  ann.Buy(name + ".old");
  EXPECT_THAT(ann.Access(name), IsInactive());
  ann.Buy(name + ".pass");
  bob.Buy(name + ".key");
  EXPECT_THAT(ann.Access(name), IsActiveUntil(3));
  EXPECT_THAT(bob.Access(name), IsActiveUntil(3));
  EXPECT_THAT(client.Exchange(bob.Says("product_id: '$0.old'", name)),
              FailsWith(StatusCode::kFailedPrecondition, "PRODUCT_ENDED"));
}

TEST_F(Grants, TheAuditFindsAPromotionThatNobodyGaveAndOneThatWasLost) {
  const Player guest(client);
  Must(client.GrantPromotion(guest.Says("entitlement: 'vip' duration {seconds: 999}")));
  Must(ann.Absorb(guest));
  const std::string key = Must(client.GetAccount(ann.Says())).account_key();
  const auto rename = [&](const char* name) {
    Primary().database().Query("UPDATE holdings SET name = $2 WHERE account_key = $1", {key, name});
  };
  rename("plus");
  EXPECT_THAT(ann.Audit().differences(), SizeIs(1));
  rename("vip");
}

}  // namespace
}  // namespace entitled::test
