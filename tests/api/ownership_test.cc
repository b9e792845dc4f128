#include <atomic>

#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class Ownership : public ApiTest {
 public:
  Event Unowned(const std::string& product_id = "gems_100") const {
    return ann.Purchase(product_id).Without("account_id");
  }
  Event Replacing(const Event& old) const {
    return Unowned().With("replaces_purchase_id: '$0'", old->purchase_id());
  }
};

TEST_F(Ownership, APurchaseWithNoOwnerWaitsAndThenGrantsOnce) {
  const Event purchase = Unowned();
  EXPECT_EQ(Deliver(purchase), v1::PARKED);
  EXPECT_THAT(Lookup(purchase), Has("transactions {waits_for: OWNER}"));
  const Event named = purchase.Again().With("account_id: '$0'", ann.id());
  EXPECT_EQ(Deliver({named, named.Again(), purchase.Again()}), v1::APPLIED);
  EXPECT_THAT(ann.Entries(), ElementsAre(Has("kind: PURCHASE delta: 100")));
}

TEST_F(Ownership, TheEarliestPurchaseThatNamesAnAccountWinsAndGrantsMove) {
  const Event purchase = ann.Purchase().On(-2);
  Deliver(purchase);
  ann.Spend(30);
  Deliver(purchase.Again().On(-1).With("account_id: '$0'", bob.id()));
  EXPECT_EQ(bob.Holds(), Wallet());
  Deliver(purchase.Again().On(-3).With("account_id: '$0'", bob.id()));
  EXPECT_EQ(bob.Holds(), Paid(100));
  EXPECT_EQ(ann.Holds(), Debt(30));
  EXPECT_THAT(ann.Entries().back(), Has("kind: TRANSFER delta: -100"));
}

TEST_F(Ownership, OnlyAPurchaseEventNamesTheOwner) {
  const Event purchase = Unowned();
  Deliver({purchase, purchase.Reversal().With("account_id: '$0'", ann.id())});
  EXPECT_EQ(ann.Holds(), Wallet());
}

TEST_F(Ownership, ARenewalBelongsToTheOwnerOfTheNearestEarlierPeriod) {
  const Event subscription = Unowned("vip_basic");
  EXPECT_EQ(Deliver({subscription.Period(-10, 20), subscription.Period(-70, -40)}), v1::PARKED);
  Deliver(subscription.Period(-100, -70).With("account_id: '$0'", ann.id()));
  EXPECT_EQ(ann.Holds(), Paid(90));
  Deliver(subscription.Period(-40, -10).With("account_id: '$0'", bob.id()));
  EXPECT_EQ(ann.Holds(), Paid(60));
  EXPECT_EQ(bob.Holds(), Paid(60));
  EXPECT_THAT(ann.Access("vip"), IsInactive());
  EXPECT_THAT(bob.Access("vip"), IsActiveUntil(20));
}

TEST_F(Ownership, AnOwnerPassesDownALongChainOfReplacements) {
  std::vector<Event> chain = {ann.Purchase()};
  while (chain.size() <= 150) chain.push_back(Replacing(chain.back()));
  Must(DeliverBatch({chain.rbegin(), chain.rend() - 1}));
  Deliver(chain.front());
  EXPECT_EQ(ann.Holds(), Paid(15'100));
  bob.Receive(chain[51]);
  EXPECT_EQ(ann.Holds(), Paid(5'100));
  EXPECT_EQ(bob.Holds(), Paid(10'000));
}

TEST_F(Ownership, ALoopOfReplacementsKeepsNoOwnerAliveByItself) {
  const Event root = ann.Buy();
  const Event first = Replacing(root);
  const Event second = Replacing(first);
  Deliver({first, second});
  EXPECT_EQ(ann.Holds(), Paid(300));
  Deliver(first.Again().With("replaces_purchase_id: '$0'", second->purchase_id()));
  EXPECT_EQ(ann.Holds(), Paid(100));
  bob.Receive(second);
  EXPECT_EQ(bob.Holds(), Paid(200));
}

TEST_F(Ownership, APurchaseThatNamesItselfReplacesNothing) {
  const Event period = ann.Purchase("vip_basic").Period(-1, 29);
  Deliver(period.With("replaces_purchase_id: '$0'", period->purchase_id()));
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(29));
}

TEST_F(Ownership, AnAssignmentOutranksEventsAndMayComeFirst) {
  const Event purchase = ann.Purchase("remove_ads");
  EXPECT_THAT(bob.Receive(purchase).transactions(), IsEmpty());
  Deliver(purchase);
  EXPECT_THAT(Lookup(purchase), Has("assigned: true account_id: '$0'", bob.id()));
  EXPECT_THAT(bob.Access("no_ads"), Has("state: ACTIVE"));
  EXPECT_THAT(ann.Access("no_ads"), IsInactive());
}

TEST_F(Ownership, ADelayedRepeatOfAnAssignmentDoesNotUndoALaterOne) {
  const Event purchase = ann.Buy();
  const Fields assign = bob.Says("request_id: 'first' $0", purchase.PurchaseKey());
  Must(client.AssignPurchase(assign));
  ann.Receive(purchase);
  EXPECT_THAT(client.AssignPurchase(assign), Has("purchase {account_id: '$0'}", ann.id()));
  EXPECT_THAT(client.AssignPurchase(bob.Says("request_id: 'first' $0", ann.Purchase().PurchaseKey())),
              FailsWith(StatusCode::kAlreadyExists));
  Deliver(purchase.Refund());
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_EQ(bob.Holds(), Wallet());
}

TEST_F(Ownership, OnlyTheFirstClaimCounts) {
  const Event receipt = Unowned().With("from_receipt: true");
  const auto first = Must(Claim(ann, {receipt}));
  EXPECT_THAT(first, Has("outcome: APPLIED owned: true"));
  EXPECT_THAT(first.balances(0), Has("available: 100"));
  EXPECT_THAT(Claim(ann, {receipt}), Has("outcome: DUPLICATE owned: true"));
  EXPECT_THAT(Claim(bob, {receipt.Again()}), Has("owned: false"));
  EXPECT_EQ(bob.Holds(), Wallet());
}

TEST_F(Ownership, OneOfManyRacingClaimsWins) {
  v1::ClaimPurchaseRequest request;
  *request.add_events() = *Unowned();
  std::atomic<int64_t> granted = 0;
  InParallel(8, [&](int i) {
    v1::ClaimPurchaseRequest mine = request;
    mine.set_account_id(UniqueId("claimant"));
    granted +=
        Must((i % 2 == 0 ? Primary() : Replica()).client().ClaimPurchase(mine)).balances(0).available();
  });
  EXPECT_EQ(granted, 100);
}

TEST_F(Ownership, AClaimReleasesAParkedPurchaseAndYieldsToTheStoresWord) {
  const Event purchase = Unowned();
  Deliver(purchase);
  EXPECT_THAT(Claim(bob, {purchase}), Has("outcome: APPLIED owned: true"));
  Deliver(purchase.Again().With("account_id: '$0'", ann.id()));
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_EQ(bob.Holds(), Wallet());
  EXPECT_THAT(Claim(bob, {ann.Buy()}), Has("owned: false"));
  EXPECT_THAT(Claim(bob, {Unowned(UniqueId("unknown"))}), Has("outcome: PARKED"));
}

TEST_F(Ownership, AReceiptUndoesNoRefundRevocationOrGracePeriod) {
  const Event refunded = ann.Buy();
  const Event revoked = ann.Buy("remove_ads");
  const Event lapsed = bob.Purchase("vip_basic").Period(-31, -1);
  Deliver({refunded.Refund(), revoked.Then(v1::StoreEvent::REVOKE),
           lapsed.With("grace_expire_time $0", DayText(5))});
  for (const Event& stale : {refunded, revoked, lapsed})
    Must(Claim(ann, {stale.Again().With("from_receipt: true")}));
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_THAT(ann.Access("no_ads"), IsInactive());
  EXPECT_THAT(bob.Access("vip"), Has("state: GRACE"));
}

TEST_F(Ownership, AClaimTakesEventsOfOnePurchaseOnly) {
  const Event purchase = Unowned();
  EXPECT_THAT(Claim(ann, {}), IsRefusedFor("events"));
  EXPECT_THAT(Claim(ann, {purchase, Unowned()}), IsRefusedFor("events"));
  EXPECT_THAT(Claim(ann, {purchase, purchase.Again().With("environment: SANDBOX")}), IsRefusedFor("events"));
  EXPECT_THAT(Claim(ann, std::vector<Event>(101, purchase)), IsRefusedFor("events"));
  EXPECT_THAT(client.CheckEvent(Fields(purchase.Key())), Has("known: false"));
}

}  // namespace
}  // namespace entitled::test
