#include <utility>

#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

using testing::Contains;

class Feed : public ApiTest {};

TEST_F(Feed, ItCarriesEveryKindOfChange) {
  const Event purchase =
      ann.Purchase(AddProduct(Fields("creator_shares {$0 basis_points: 100}", bob.Says().text())))
          .With("price_micros: 500 price_currency: 'USD'");
  const std::string transaction = purchase.PurchaseKey();
  Deliver(purchase.Without("account_id"));
  EXPECT_THAT(NewChanges(),
              Contains(Has("environment: PRODUCTION parked {$0 waits_for: OWNER}", transaction)));
  ann.Receive(purchase);
  EXPECT_THAT(NewChanges(),
              testing::IsSupersetOf({Has("entry {$0 delta: 100}", ann.Says().text()),
                                     Has("earning_entry {$0 delta_micros: 5}", bob.Says().text()),
                                     Has("transaction {$0}", transaction)}));
  bob.Receive(purchase);
  EXPECT_THAT(NewChanges(),
              Contains(Has("owner_change {previous_account_id: '$0' account_id: '$1'}", ann.id(), bob.id())));
  Deliver(purchase.RefundRequest());
  EXPECT_THAT(NewChanges(), ElementsAre(Has("refund_request {state: OPEN}")));
  Deliver(purchase.Then(v1::StoreEvent::REFUND_DECLINED));
  EXPECT_THAT(NewChanges(), ElementsAre(Has("refund_request {state: CLOSED}")));
  Deliver(purchase.Then(v1::StoreEvent::REVOKE));
  EXPECT_THAT(NewChanges(), ElementsAre(Has("transaction {revoked: true}")));
  Must(client.GrantPromotion(ann.Says("entitlement: 'vip' duration {seconds: 60}")));
  EXPECT_THAT(NewChanges(), ElementsAre(Has("access_change {$0}", ann.Says().text())));
}

TEST_F(Feed, AChangeOfTermsShowsEvenWhenNoCurrencyMoves) {
  const Event period = ann.Purchase("vip_basic").Period(-1, 29);
  Deliver(period);
  NewChanges();
  Deliver(period.Again().With("expire_time $0", DayText(40)));
  EXPECT_THAT(NewChanges(), ElementsAre(Has("transaction {expire_time $0}", DayText(40))));
}

TEST_F(Feed, EachEnvironmentHasItsOwn) {
  const std::string from =
      Must(client.ListChanges(Fields("environment: SANDBOX cursor: 'now'"))).next_cursor();
  Deliver(ann.Purchase().With("environment: SANDBOX"));
  EXPECT_THAT(Must(client.ListChanges(Fields("environment: SANDBOX cursor: '$0'", from))).changes(),
              Contains(Has("environment: SANDBOX entry {delta: 100}")));
  EXPECT_THAT(NewChanges(), IsEmpty());
}

TEST_F(Feed, AnyChangesCursorResumesOnAnotherReplicaWithTheSameIds) {
  Must(DeliverBatch({ann.Purchase(), bob.Purchase("bundle"), ann.Purchase()}));
  ann.Spend(1);
  const std::vector<v1::Change> changes = NewChanges();
  ASSERT_THAT(changes, SizeIs(testing::Ge(5)));
  for (size_t i = 0; i < changes.size(); ++i) {
    std::string from = changes[i].cursor();
    const std::vector<v1::Change> rest = ReadFeed(Replica().client(), from, 2);
    ASSERT_THAT(rest, SizeIs(changes.size() - i - 1));
    if (rest.empty()) continue;
    EXPECT_THAT(rest[0], Has(changes[i + 1].ShortDebugString()));
    EXPECT_GT(rest[0].id(), changes[i].id());
  }
}

TEST_F(Feed, AWatcherMissesNothingWhileReplicasCommitAtOnce) {
  constexpr int kWriters = 4;
  constexpr int kGrants = 25;
  int64_t entries = 0;
  int64_t last_id = 0;
  InParallel(kWriters + 1, [&](int i) {
    const Client& mine = (i % 2 == 0 ? Primary() : Replica()).client();
    const Player player(mine);
    for (int n = 0; i < kWriters && n < kGrants; ++n) player.Grant(1);
    if (i < kWriters) return;
    Must(mine.WatchChanges(Fields("cursor: '$0'", cursor), [&](const v1::WatchChangesResponse& page) {
      for (const v1::Change& change : page.changes()) {
        EXPECT_GT(change.id(), std::exchange(last_id, change.id()));
        entries += change.entry().delta();
      }
      return entries < int64_t{kWriters} * kGrants;
    }));
  });
  EXPECT_EQ(NewChanges().back().id(), last_id);
}

TEST_F(Feed, AStuckWatcherHoldsUpNoWriterAndThenCatchesUp) {
  // Long ids make the records far more than the stream's buffers hold.
  std::vector<Event> purchases;
  while (purchases.size() < 1000)
    purchases.push_back(ann.Purchase().With("transaction_id: '$0'", std::string(4000, 't')));
  bool written = false;
  int64_t gems = 0;
  Must(Primary().NewClient({}).WatchChanges(Fields("cursor: 'now'"),
                                            [&](const v1::WatchChangesResponse& page) {
                                              // The watcher reads nothing while it is in here. The first
                                              // message has to come with nothing to tell.
                                              if (!std::exchange(written, true)) {
                                                Must(DeliverBatch(purchases));
                                                for (int i = 0; i < 20; ++i) ann.Grant(1);
                                              }
                                              for (const v1::Change& change : page.changes())
                                                gems += change.entry().delta();
                                              return gems < 100'020;
                                            }));
  EXPECT_EQ(gems, 100'020);
}

}  // namespace
}  // namespace entitled::test
