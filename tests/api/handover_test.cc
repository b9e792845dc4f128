#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class NewPayer : public ApiTest {
 public:
  Event Started(double start_day, double expire_day) const {
    return subscription.Period(start_day, expire_day).With("player_started: true");
  }
  absl::StatusOr<v1::ClaimPurchaseResponse> TakeOver(const Player& player, const Event& event) const {
    v1::ClaimPurchaseRequest request = player.Says("take_over: true");
    *request.add_events() = *event;
    return client.ClaimPurchase(request);
  }
  absl::StatusOr<v1::HandOverPurchaseResponse> HandOver(const Player& player, const Event& event) const {
    return client.HandOverPurchase(player.Says(event.PurchaseKey()));
  }

  const Event subscription = ann.Purchase("vip_basic").Without("account_id");
  const Event named = ann.Purchase("vip_basic");
};

TEST_F(NewPayer, AResubscriptionAndItsRenewalsGoToWhoeverShowsItsReceipt) {
  const Event second = Started(-40, -10);
  Must(Claim(ann, {Started(-100, -70)}));
  Deliver({second, subscription.Period(-10, 20)});
  EXPECT_THAT(Claim(bob, {second.Again()}), Has("outcome: APPLIED owned: true"));
  EXPECT_EQ(ann.Holds(), Paid(30));
  EXPECT_EQ(bob.Holds(), Paid(60));
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  EXPECT_THAT(Claim(ann, {second.Again()}), Has("owned: false owned_by_another: true"));
  EXPECT_THAT(bob.Access("vip"), IsActiveUntil(20));
}

TEST_F(NewPayer, TheTwoReceiptsMayComeInEitherOrder) {
  Must(Claim(bob, {Started(-10, 20)}));
  Must(Claim(ann, {Started(-100, -70)}));
  EXPECT_EQ(ann.Holds(), Paid(30));
  EXPECT_EQ(bob.Holds(), Paid(30));
}

TEST_F(NewPayer, ARenewalsReceiptOrAReplayedOneClaimsNothingAndTheStoresNameOutranksAClaim) {
  const Event first = Started(-40, -10);
  const Event renewal = subscription.Period(-10, 20);
  Deliver(first);
  Must(Claim(ann, {renewal}));
  EXPECT_THAT(Claim(bob, {renewal.Again()}), Has("owned: false"));
  EXPECT_THAT(Claim(bob, {first.Again()}), Has("owned: false"));
  EXPECT_THAT(Claim(bob, {named.Period(-10, 20).With("player_started: true")}), Has("owned: false"));
  EXPECT_EQ(bob.Holds(), Wallet());
}

TEST_F(NewPayer, AHandoverMovesAccessAndLaterRenewalsAndLeavesTheCurrency) {
  const Event period = named.Period(-10, 0);
  Deliver(period);
  EXPECT_THAT(TakeOver(bob, period), Has("outcome: APPLIED owned: true"));
  EXPECT_THAT(TakeOver(bob, period), Has("outcome: DUPLICATE owned: true"));
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  EXPECT_THAT(
      Lookup(period),
      Has("account_id: '$1' transactions {account_id: '$0' handed_to_account_id: '$1'}", ann.id(), bob.id()));

  Deliver(named.Period(0, 30));
  EXPECT_THAT(bob.Access("vip"), IsActiveUntil(30));
  EXPECT_EQ(ann.Holds(), Paid(30));
  Deliver(period.Refund());
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_EQ(bob.Holds(), Paid(30));
}

TEST_F(NewPayer, PassingItBackAndForthGrantsNothing) {
  Deliver({named.Period(-10, 0), named.Period(0, 30)});
  for (const Player* player : {&bob, &ann, &bob}) Must(HandOver(*player, named));
  EXPECT_EQ(ann.Holds(), Paid(60));
  EXPECT_EQ(bob.Holds(), Wallet());
  EXPECT_THAT(bob.Access("vip"), IsActiveUntil(30));
  EXPECT_THAT(HandOver(bob, subscription), FailsWith(StatusCode::kNotFound));
}

TEST_F(NewPayer, HandedAccessFollowsAMergeAndYieldsToAnAssignment) {
  const Event no_ads = ann.Buy("remove_ads");
  const Player guest(client);
  Must(HandOver(guest, no_ads));
  Must(bob.Absorb(guest));
  EXPECT_THAT(bob.Access("no_ads"), Has("state: ACTIVE"));
  EXPECT_THAT(bob.Audit().differences(), IsEmpty());
  ann.Receive(no_ads);
  EXPECT_THAT(bob.Access("no_ads"), IsInactive());
  EXPECT_THAT(ann.Access("no_ads"), Has("state: ACTIVE"));
}

TEST_F(NewPayer, HandingOverAReplacedPurchaseHandsOverWhatReplacedIt) {
  const Event upgrade = ann.Purchase("vip_plus")
                            .Without("account_id")
                            .Period(-5, 25)
                            .With("replaces_purchase_id: '$0'", named->purchase_id());
  Deliver({named.Period(-10, 20), upgrade});
  const Wallet before = ann.Holds();
  Must(HandOver(bob, named));
  EXPECT_THAT(bob.Access("plus"), IsActiveUntil(25));
  EXPECT_EQ(ann.Holds(), before);
}

TEST_F(NewPayer, APaymentAfterErasureWaitsForWhoeverRestoresIt) {
  const Event period = named.Period(-10, 0);
  Deliver(period);
  ann.Erase();
  EXPECT_EQ(Deliver(named.Period(0, 30).With("player_started: true")), v1::PARKED);
  EXPECT_THAT(Lookup(period), Has("transactions {} transactions {waits_for: NEW_OWNER}"));

  EXPECT_THAT(Claim(bob, {period}), Has("outcome: APPLIED owned: true"));
  Deliver(named.Period(30, 60));
  EXPECT_EQ(bob.Holds(), Paid(60));
  EXPECT_THAT(bob.Access("vip"), IsActiveUntil(60));
}

TEST_F(NewPayer, ARenewalThatWasKnownBeforeTheErasureAndStartsAfterItWaitsToo) {
  const Event early = named.Period(0, 30);
  Deliver(early);
  ann.Erase();
  Must(Claim(bob, {early}));
  EXPECT_EQ(bob.Holds(), Paid(30));
}

}  // namespace
}  // namespace entitled::test
