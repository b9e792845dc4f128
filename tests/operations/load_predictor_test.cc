#include "tests/operations/probes.h"
#include "tests/support/builders.h"

// After a long run of new ids a replica stops looking them up. A repeat must still be known for one.
namespace entitled::test {
namespace {

using Events = std::vector<v1::StoreEvent>;
using Outcomes = std::vector<v1::Outcome>;

class AfterManyNewIds : public testing::Test {
 protected:
  static constexpr size_t kBatch = 20;

  AfterManyNewIds() {
    for (int i = 0; i < 20; ++i) Send(earlier_ = NewPurchases("others"));
  }

  static Events NewPurchases(const std::string& account_id) {
    Events events(kBatch);
    for (v1::StoreEvent& event : events) event = PurchaseEvent(account_id);
    return events;
  }

  Outcomes Send(const Events& events) const {
    v1::BatchIngestEventsRequest request;
    request.mutable_events()->Add(events.begin(), events.end());
    const v1::BatchIngestEventsResponse response = Must(server_.client().BatchIngestEvents(request));
    Outcomes outcomes;
    for (const auto& result : response.results()) outcomes.push_back(result.outcome());
    return outcomes;
  }

  double Retries() const { return MetricSum(Scrape(server_), "entitled_batch_retries_total"); }
  void TearDown() override { EXPECT_THAT(AuditDifferences(server_.client()), testing::IsEmpty()); }

  const Server server_{WithMetrics()};
  const Server other_replica_{{.database = server_.database()}};
  Events earlier_;
};

TEST_F(AfterManyNewIds, AnEventThatAnotherReplicaStoredIsADuplicateAndCostsOneRetry) {
  Outcomes expected(kBatch, v1::APPLIED);
  expected[7] = v1::DUPLICATE;
  for (int round = 1; round <= 2; ++round) {
    Events events = NewPurchases("ann");
    Ingest(other_replica_.client(), events[7]);
    events[7].set_purchase_id(UniqueId("other"));
    EXPECT_EQ(Send(events), expected);
    EXPECT_EQ(NetBalance(server_.client(), "ann"), round * 2000);
    EXPECT_EQ(Retries(), 1);
  }
}

TEST_F(AfterManyNewIds, ARefundThatAnotherReplicaStoredFirstStillCounts) {
  const Events events = NewPurchases("ann");
  Ingest(other_replica_.client(), FollowUp(events[7], v1::StoreEvent::REFUND));
  EXPECT_EQ(Send(events), Outcomes(kBatch, v1::APPLIED));
  EXPECT_EQ(NetBalance(server_.client(), "ann"), 1900);
  EXPECT_EQ(Retries(), 1);
}

TEST_F(AfterManyNewIds, RepeatsOfWhatThisReplicaStoredAttemptNoWrite) {
  EXPECT_EQ(Send(earlier_), Outcomes(kBatch, v1::DUPLICATE));
  Events mixed = NewPurchases("ann");
  mixed[0] = earlier_[0];
  EXPECT_EQ(Send(mixed)[0], v1::DUPLICATE);
  EXPECT_EQ(NetBalance(server_.client(), "ann"), 1900);
  EXPECT_EQ(Retries(), 0);
}

// No insert would test the guess that this purchase is absent.
TEST_F(AfterManyNewIds, AGuessThatNothingTestsIsNotReliedOn) {
  Events events = NewPurchases("ann");
  events[0].set_event_id(earlier_[0].event_id());
  EXPECT_EQ(Send(events)[0], v1::DUPLICATE);
  EXPECT_EQ(NetBalance(server_.client(), "ann"), 1900);
  EXPECT_EQ(Retries(), 1);
}

}  // namespace
}  // namespace entitled::test
