#include <atomic>

#include "common/proto_time.h"
#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class Ingesting : public ApiTest {};

TEST_F(Ingesting, ARefundDeliveredSixTimesIsOneDebit) {
  const Event refund = ann.Buy().Refund();
  EXPECT_EQ(Deliver(refund), v1::APPLIED);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(Deliver(refund), v1::DUPLICATE);
  EXPECT_THAT(ann.Entries(), ElementsAre(Has("number: 1 kind: PURCHASE delta: 100 balance_after: 100"),
                                         Has("number: 2 kind: REFUND delta: -100 balance_after: 0 cause {$0}",
                                             refund.Key())));
}

TEST_F(Ingesting, ARepeatWithOtherContentIsADuplicateAndWritesNothing) {
  const Event purchase = ann.Buy();
  NewChanges();
  EXPECT_EQ(Deliver(purchase.With("quantity: 9 purchase_id: 'other' account_id: '$0'", bob.id())),
            v1::DUPLICATE);
  EXPECT_EQ(Deliver(purchase.With("environment: SANDBOX")), v1::DUPLICATE);
  EXPECT_THAT(NewChanges(), IsEmpty());
  EXPECT_THAT(client.GetAccount(bob.Says()), Has("known: false"));
}

TEST_F(Ingesting, CallersRacingOnTwoReplicasApplyAnEventOnce) {
  for (int round = 0; round < 10; ++round) {
    const Event purchase = ann.Purchase();
    std::atomic<int> applied = 0;
    InParallel(6, [&](int i) {
      // Half of the copies share only the key, so that no lock on the purchase or account can order them.
      const Event copy = i < 3 ? purchase : bob.Purchase().With(purchase.Key());
      applied += Ingest((i % 2 == 0 ? Primary() : Replica()).client(), *copy) == v1::APPLIED ? 1 : 0;
    });
    EXPECT_EQ(applied, 1);
  }
  EXPECT_EQ(ann.Holds().paid + bob.Holds().paid, 1000);
}

TEST_F(Ingesting, AnEventIdIsKnownOnlyWithinItsStoreAndAppAndCase) {
  const Event first = ann.Buy();
  for (const char* other : {"store: PLAY_STORE", "app_id: 'com.example.other'"}) {
    EXPECT_EQ(Deliver(ann.Purchase().With(first.Key()).With(other)), v1::APPLIED);
  }
  EXPECT_EQ(Deliver(ann.Purchase().With("event_id: 'E$0'", first->event_id().substr(1))), v1::APPLIED);
  EXPECT_EQ(ann.Holds(), Paid(400));
}

TEST_F(Ingesting, OneFactUnderTwoEventIdsActsOnce) {
  const Event purchase = ann.Buy();
  Deliver({purchase.Again(), purchase.Again().With("transaction_id: '$0'", purchase->purchase_id())});
  ann.Grant(500);
  Deliver({purchase.Refund(), purchase.Refund()});
  EXPECT_EQ(ann.Holds(), Free(500));
  EXPECT_THAT(ann.Entries(), SizeIs(3));
}

TEST_F(Ingesting, StoresAndEnvironmentsKeepSeparateBooks) {
  const Event purchase = ann.Buy("remove_ads");
  const Event sandbox = purchase.Again().With("environment: SANDBOX product_id: 'gems_100'");
  Deliver({sandbox, purchase.Refund().With("store: PLAY_STORE")});
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_EQ(NetBalance(client, ann.id(), "gem", v1::SANDBOX), 100);
  EXPECT_THAT(client.CheckEntitlement(ann.Says("entitlement: 'no_ads' environment: SANDBOX")), IsInactive());
  Deliver(sandbox.Refund());
  EXPECT_THAT(ann.Access("no_ads"), Has("state: ACTIVE"));
}

TEST_F(Ingesting, TheLatestSnapshotSetsTheTermsWhicheverArrivesFirst) {
  const Event purchase = ann.Purchase();
  Deliver({purchase.On(-2).With("quantity: 3"), purchase.Again().On(-3).With("quantity: 7")});
  EXPECT_EQ(ann.Holds(), Paid(300));
  Deliver(purchase.Again().On(-1).With("product_id: 'gold_1000'"));
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_EQ(ann.Holds("gold"), Paid(1000));
}

TEST_F(Ingesting, ATieBetweenSnapshotsGoesToTheGreaterEventId) {
  const Event purchase = ann.Purchase().On(-2);
  const auto tied = [&](const char* id, int quantity) {
    return purchase.With("event_id: '$0$1' quantity: $2", ann.id(), id, quantity);
  };
  // By bytes, which no locale's order agrees with here.
  Deliver({tied("B", 1), tied("a", 2), tied("Z", 3)});
  EXPECT_EQ(ann.Holds(), Paid(200));
}

TEST_F(Ingesting, ARefundBeforeItsPurchaseStillCounts) {
  const Event purchase = ann.Purchase();
  EXPECT_EQ(Deliver(purchase.Refund().With("refunded_milli_percent: 25000")), v1::APPLIED);
  Deliver(purchase);
  EXPECT_EQ(ann.Holds(), Paid(75));
}

TEST_F(Ingesting, ALaterPurchaseNeverUndoesARefund) {
  const Event purchase = ann.Buy();
  Deliver({purchase.Refund(), purchase.Again()});
  EXPECT_EQ(ann.Holds(), Wallet());
}

TEST_F(Ingesting, RefundsAreCumulativeAndNeverMoreThanAll) {
  const Event purchase = ann.Purchase().With("quantity: 4");
  Deliver({purchase, purchase.Refund().With("refunded_quantity: 1"),
           purchase.Refund().With("refunded_quantity: 3")});
  EXPECT_EQ(ann.Holds(), Paid(100));
  Deliver(purchase.Refund().With("refunded_quantity: 9"));
  EXPECT_EQ(ann.Holds(), Wallet());
  Deliver(purchase.Refund().With("refunded_quantity: 0"));
  EXPECT_EQ(ann.Holds(), Paid(400));
}

TEST_F(Ingesting, TheRefundedPartRoundsHalvesUp) {
  const Event purchase = ann.Buy("gems_5");
  Deliver(purchase.Refund().With("refunded_milli_percent: 49999"));
  EXPECT_EQ(ann.Holds(), Paid(3));
  Deliver(purchase.Refund().With("refunded_milli_percent: 50000"));
  EXPECT_EQ(ann.Holds(), Paid(2));
}

TEST_F(Ingesting, OfRefundsAndReversalsTheLatestCountsAndATieGoesToTheLargerRefund) {
  const Event purchase = ann.Buy();
  Deliver({purchase.Reversal().On(-4), purchase.Refund().On(-5)});
  EXPECT_EQ(ann.Holds(), Paid(100));
  Deliver({purchase.Refund().On(-3).With("event_id: '$0a' refunded_milli_percent: 60000", ann.id()),
           purchase.Refund().On(-3).With("event_id: '$0b' refunded_milli_percent: 10000", ann.id()),
           purchase.Reversal().On(-3).With("event_id: '$0c'", ann.id())});
  EXPECT_EQ(ann.Holds(), Paid(40));
}

TEST_F(Ingesting, OneRefundUnderManyIdsDoesNotMakeLaterEventsDearer) {
  const Event purchase = ann.Buy();
  for (int i = 0; i < 10; ++i) Deliver(purchase.Refund().On(-2));
  EXPECT_EQ(Primary().database().Value("SELECT cardinality(refund_event_keys) FROM purchases "
                                       "WHERE purchase_id = $1",
                                       {purchase->purchase_id()}),
            "1");
}

TEST_F(Ingesting, NoticesDeclinesAndRevocationsMoveNoCurrency) {
  const Event purchase = ann.Buy();
  for (const auto type : {v1::StoreEvent::NOTICE, v1::StoreEvent::REFUND_DECLINED, v1::StoreEvent::REVOKE}) {
    EXPECT_EQ(Deliver(purchase.Then(type)), v1::APPLIED);
  }
  EXPECT_EQ(Deliver(purchase.Then(v1::StoreEvent::NOTICE).Without("purchase_id")), v1::APPLIED);
  EXPECT_EQ(Deliver(ann.Purchase().With("type: NOTICE")), v1::APPLIED);
  EXPECT_EQ(ann.Holds(), Paid(100));
  Deliver(purchase.Refund());
  EXPECT_EQ(ann.Holds(), Wallet());
}

TEST_F(Ingesting, ARefundWithoutAnItemCoversEveryLineEvenOneThatComesLater) {
  const Event order = ann.Purchase().With("store: PLAY_STORE transaction_id: 'order'");
  const Event gems = order.With("item_id: 'gems'");
  const Event gold = order.Again().With("item_id: 'gold' product_id: 'gold_1000'");
  Deliver({gems, gold, gems.Refund()});
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_EQ(ann.Holds("gold"), Paid(1000));
  Deliver({order.Refund(), order.Again().With("item_id: 'late'")});
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_EQ(ann.Holds("gold"), Wallet());
  Deliver(order.Reversal());
  EXPECT_EQ(ann.Holds(), Paid(200));
}

TEST_F(Ingesting, ABatchAnswersInOrderAndAMalformedEventSparesItsNeighbours) {
  const Event purchase = ann.Purchase();
  const auto response = Must(DeliverBatch({purchase, ann.Purchase().Without("product_id"), purchase,
                                           ann.Purchase().Without("account_id"), ann.Purchase()}));
  EXPECT_THAT(response.results(),
              ElementsAre(Has("outcome: APPLIED"), Has("outcome: REJECTED"), Has("outcome: DUPLICATE"),
                          Has("outcome: PARKED"), Has("outcome: APPLIED")));
  EXPECT_THAT(response.results(1).reason(), testing::HasSubstr("product_id"));
  EXPECT_EQ(ann.Holds(), Paid(200));
}

TEST_F(Ingesting, CheckEventTellsWhatIsStoredAndTheDatabasesTime) {
  const Event purchase = ann.Purchase();
  const auto before = Must(client.CheckEvent(Fields(purchase.Key())));
  Deliver(purchase);
  const auto after = Must(Replica().client().CheckEvent(Fields(purchase.Key())));
  EXPECT_THAT(before, Has("known: false"));
  EXPECT_THAT(after, Has("known: true"));
  EXPECT_GT(FromProto(before.database_time()), Day(-1));
  EXPECT_GT(FromProto(after.database_time()), FromProto(before.database_time()));
}

TEST_F(Ingesting, AGrantThatWouldOverflowWaitsForRoom) {
  const Event first = ann.Purchase("vault").With("quantity: 1000");
  EXPECT_EQ(Deliver(first), v1::APPLIED);
  const Event second = ann.Purchase("gold_1000");
  EXPECT_EQ(Deliver(second), v1::PARKED);
  EXPECT_THAT(Lookup(second), Has("transactions {waits_for: ROOM}"));
  EXPECT_EQ(Deliver(bob.Purchase("vault").With("quantity: 1000000000000")), v1::PARKED);
  EXPECT_THAT(client.Grant(ann.Says("amounts {currency: 'gold' amount: 1}")), Not(IsOk()));
  ann.Spend(5000, "gold");
  EXPECT_EQ(ann.Holds("gold"), Paid(1'000'000'000'000'000'000 - 4000));
  EXPECT_EQ(bob.Holds("gold"), Wallet());
}

TEST_F(Ingesting, ASubscriptionWaitsForItsExpireTime) {
  const Event purchase = ann.Purchase("vip_basic");
  EXPECT_EQ(Deliver(purchase), v1::PARKED);
  EXPECT_EQ(Deliver(purchase), v1::DUPLICATE);
  EXPECT_THAT(Lookup(purchase), Has("transactions {waits_for: EXPIRE_TIME}"));
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_EQ(Deliver(purchase.Period(-1, 29).Without("transaction_id")), v1::APPLIED);
  EXPECT_EQ(ann.Holds(), Paid(30));
}

}  // namespace
}  // namespace entitled::test
