#include <mutex>
#include <set>

#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class RefundRequests : public ApiTest {
 public:
  // Asks about the purchase, and returns the evidence.
  v1::RefundRequest Ask(const Event& purchase) const {
    const Event request = purchase.RefundRequest();
    Deliver(request);
    for (const v1::RefundRequest& found : ann.RefundRequests()) {
      if (found.event_id() == request->event_id()) return found;
    }
    throw std::runtime_error("the request is not listed");
  }
};

TEST_F(RefundRequests, EachEventIsARequestListedByDeadlineAndState) {
  const Event purchase = ann.Buy();
  const Event open = purchase.RefundRequest().With("respond_by_time $0 response_token: 't'", DayText(2));
  const Event overdue = purchase.RefundRequest().On(-3);
  const Event closed = purchase.RefundRequest().On(-6).With("respond_by_time $0", DayText(1));
  Deliver({open, purchase.Then(v1::StoreEvent::REFUND_DECLINED).On(-5), overdue, closed, open});
  const auto is_overdue = Has("$0 state: OVERDUE respond_by_time $1", overdue.Key(), DayText(-2.5));
  const auto is_closed = Has("$0 state: CLOSED", closed.Key());
  const auto is_open =
      Has("$0 state: OPEN response_token: 't' product_id: 'gems_100' product_kind: CONSUMABLE", open.Key());
  const auto list = [&](const std::string& filter) {
    return ALL_PAGES(client, ListRefundRequests, refund_requests, ann.Says("page_size: 1 $0", filter));
  };
  EXPECT_THAT(list(""), ElementsAre(is_overdue, is_closed, is_open));
  EXPECT_THAT(list("state: OPEN"), ElementsAre(is_open));
  EXPECT_THAT(list("state: OVERDUE"), ElementsAre(is_overdue));
  EXPECT_THAT(list("state: CLOSED"), ElementsAre(is_closed));
  EXPECT_THAT(list("respond_before_time " + DayText(2)), ElementsAre(is_overdue, is_closed));
  EXPECT_THAT(list("environment: SANDBOX"), IsEmpty());
  EXPECT_THAT(ALL_PAGES(client, ListRefundRequests, refund_requests, Fields("state: OPEN")),
              testing::Contains(is_open));
}

TEST_F(RefundRequests, OnlyALaterRefundClosesARequestAndAReversalDoesNotReopenIt) {
  const Event purchase = ann.Buy();
  Deliver({purchase.RefundRequest().On(-5), purchase.Refund().On(-5), purchase.Reversal().On(-1)});
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("state: OVERDUE")));
  Deliver(purchase.Refund().On(-4));
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("state: CLOSED")));
}

TEST_F(RefundRequests, ARequestMayComeBeforeItsPurchaseAndFollowsTheOwner) {
  const Event purchase = bob.Purchase();
  Deliver(purchase.RefundRequest().With(ann.Says().text()));
  EXPECT_THAT(ann.RefundRequests(),
              ElementsAre(Has("state: OPEN delivered: false consumed_milli_percent: 0")));
  Deliver(purchase);
  EXPECT_THAT(ann.RefundRequests(), IsEmpty());
  EXPECT_THAT(bob.RefundRequests(), ElementsAre(Has("delivered: true")));
  ann.Receive(purchase);
  EXPECT_THAT(ann.RefundRequests(), SizeIs(1));
}

TEST_F(RefundRequests, ARequestAboutAWholeOrderIsAboutItsLines) {
  const Event order = ann.Purchase().With("store: PLAY_STORE transaction_id: 'order'");
  Deliver(order.With("item_id: 'line'"));
  ann.Spend(40);
  EXPECT_THAT(Ask(order), Has("delivered: true consumed_milli_percent: 40000"));
  Deliver(order.Refund());
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("state: CLOSED")));
}

TEST_F(RefundRequests, ConsumptionComesFromThePurchasesOwnLotsAndStaysCurrent) {
  const Event first = ann.Buy();
  const Event second = ann.Buy();
  ann.Grant(500);
  const std::string spend = ann.Spend(540);
  EXPECT_THAT(Ask(first), Has("consumed_milli_percent: 40000"));
  EXPECT_THAT(Ask(second), Has("consumed_milli_percent: 0"));
  Must(ann.Reverse(spend));
  EXPECT_THAT(ann.RefundRequests(), testing::Each(Has("consumed_milli_percent: 0")));
}

TEST_F(RefundRequests, RefundedCurrencyIsNotConsumed) {
  const Event purchase = ann.Buy();
  Deliver(purchase.Refund().With("refunded_milli_percent: 50000"));
  EXPECT_THAT(Ask(purchase), Has("consumed_milli_percent: 0"));
}

TEST_F(RefundRequests, ABundleCountsTheMeanOfItsCurrencies) {
  const Event bundle = ann.Buy("bundle");
  ann.Spend(50);
  ann.Spend(100, "gold");
  EXPECT_THAT(Ask(bundle), Has("consumed_milli_percent: 60000"));
}

TEST_F(RefundRequests, APassCountsTheTimeUsedInItsPlaceInTheQueue) {
  const std::vector<Event> passes = {ann.Purchase("ten_day_pass").On(-13),
                                     ann.Purchase("ten_day_pass").On(-12),
                                     ann.Purchase("ten_day_pass").On(-11)};
  Must(DeliverBatch(passes));
  EXPECT_EQ(Ask(passes[0]).consumed_milli_percent(), 100'000);
  EXPECT_NEAR(Ask(passes[1]).consumed_milli_percent(), 25'000, 500);
  EXPECT_EQ(Ask(passes[2]).consumed_milli_percent(), 0);
}

TEST_F(RefundRequests, EvidenceCarriesTheAccountsRecordAndConsent) {
  const Event reversed = ann.Buy();
  Deliver({ann.Buy().Refund(), reversed.Refund(), reversed.Reversal()});
  EXPECT_THAT(Ask(ann.Buy()), Has("lifetime_purchases: 3 lifetime_refunds: 1 consented: false"));
  const Fields agree = ann.Says("request_id: 'agree' consented: true");
  Must(client.SetConsent(agree));
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("consented: true")));
  Must(client.SetConsent(ann.Says()));
  Must(client.SetConsent(agree));
  EXPECT_THAT(client.GetAccount(ann.Says()), Has("known: true consented: false lifetime_purchases: 3"));
}

// An app of the test's own, so that it sees only its own tasks.
class Tasks : public ApiTest {
 public:
  Event Play(const std::string& product_id = "gems_100") const {
    return ann.Purchase(product_id).With("store: PLAY_STORE app_id: '$0'", app);
  }
  std::vector<v1::Task> Lease(const std::string& fields = "", const Server& server = Primary()) const {
    const auto leased =
        Must(server.client().LeaseTasks(Fields("store: PLAY_STORE app_id: '$0' $1", app, fields)));
    return {leased.tasks().begin(), leased.tasks().end()};
  }
  void Complete(const v1::Task& task, const std::string& result) const {
    Must(client.CompleteTask(
        Fields("task_id: '$0' attempt: $1 result: $2", task.task_id(), task.attempt(), result)));
  }

  const std::string app = UniqueId("app");
};

TEST_F(Tasks, AGrantedPlayPurchaseIsAcknowledgedOnce) {
  const Event purchase = Play();
  Deliver({purchase, purchase.Again(), Play().With("acknowledged: true"), Play().With("store: APP_STORE")});
  EXPECT_THAT(Lease("store: APP_STORE"), IsEmpty());
  EXPECT_THAT(Lease("environment: SANDBOX"), IsEmpty());
  const std::vector<v1::Task> tasks = Lease();
  ASSERT_THAT(tasks,
              ElementsAre(Has(
                  "kind: ACKNOWLEDGE_PURCHASE attempt: 1 product_id: 'gems_100' product_kind: CONSUMABLE $0",
                  purchase.PurchaseKey())));
  EXPECT_THAT(Lease(), IsEmpty());
  Complete(tasks[0], "DONE");
  Complete(tasks[0], "DONE");
  Complete(tasks[0], "RETRY");
  Deliver(purchase.Again());
  EXPECT_THAT(Lease(), IsEmpty());
}

TEST_F(Tasks, AParkedPurchaseIsAcknowledgedOnlyAfterItsGrant) {
  const Event unowned = Play().Without("account_id");
  const Event unknown = Play(UniqueId("product"));
  Deliver({unowned, unknown});
  EXPECT_THAT(Lease(), IsEmpty());
  ann.Receive(unowned);
  AddProduct(Fields(""), unknown->product_id());
  EXPECT_THAT(Lease(), ElementsAre(Has(unowned.PurchaseKey()), Has(unknown.PurchaseKey())));
}

TEST_F(Tasks, ACrashedWorkersTaskIsPickedUpAndItsLateReportIgnored) {
  Deliver(Play());
  const v1::Task first = Lease("lease_duration {nanos: 1000000}").at(0);
  std::vector<v1::Task> second;
  ASSERT_TRUE(Eventually([&] { return !(second = Lease()).empty(); }));
  EXPECT_THAT(second, ElementsAre(Has("task_id: '$0' attempt: 2", first.task_id())));
  Complete(first, "RETRY");
  Complete(first, "ABANDONED");
  EXPECT_THAT(Lease(), IsEmpty());
  Complete(second[0], "RETRY");
  const v1::Task third = Lease().at(0);
  Complete(third, "RETRY retry_delay {seconds: 3600}");
  EXPECT_THAT(Lease(), IsEmpty());
}

TEST_F(Tasks, WorkersOnTwoReplicasNeverShareATask) {
  std::vector<Event> purchases;
  while (purchases.size() < 60) purchases.push_back(Play());
  Must(DeliverBatch(purchases));
  EXPECT_THAT(Lease(), SizeIs(10));
  std::mutex mutex;
  std::multiset<std::string> leased;
  InParallel(6, [&](int i) {
    for (std::vector<v1::Task> tasks;
         !(tasks = Lease("max_tasks: 3", i % 2 == 0 ? Primary() : Replica())).empty();) {
      const std::scoped_lock lock(mutex);
      for (const v1::Task& task : tasks) leased.insert(task.purchase_id());
    }
  });
  EXPECT_THAT(leased, SizeIs(50));
  EXPECT_THAT(std::set(leased.begin(), leased.end()), SizeIs(50));
}

TEST_F(Tasks, AnAppStoreRequestIsOfferedOnlyWhileThePlayerConsents) {
  const Event purchase = Play().With("store: APP_STORE");
  Deliver({purchase, purchase.RefundRequest()});
  EXPECT_THAT(Lease("store: APP_STORE"), IsEmpty());
  Must(client.SetConsent(ann.Says("consented: true")));
  Must(client.SetConsent(ann.Says("consented: false")));
  EXPECT_THAT(Lease("store: APP_STORE"), IsEmpty());
  Must(client.SetConsent(ann.Says("consented: true")));
  ann.Spend(40);
  const std::vector<v1::Task> tasks = Lease("store: APP_STORE");
  ASSERT_THAT(tasks,
              ElementsAre(Has("kind: ANSWER_REFUND_REQUEST refund_request {consumed_milli_percent: 40000}")));
  Complete(tasks[0], "DONE");
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("state: ANSWERED")));
  Deliver(purchase.Refund());
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("state: CLOSED")));
}

TEST_F(Tasks, ClosedOverdueAndAbandonedRequestsAreNotOffered) {
  const Event closed = Play().With("acknowledged: true");
  const Event open = Play().With("acknowledged: true");
  Deliver({closed, closed.RefundRequest(), closed.Refund(), open, open.RefundRequest().On(-3),
           open.RefundRequest()});
  const std::vector<v1::Task> tasks = Lease();
  ASSERT_THAT(tasks, ElementsAre(Has("refund_request {state: OPEN $0}", open.PurchaseKey())));
  Complete(tasks[0], "ABANDONED");
  EXPECT_THAT(Lease(), IsEmpty());
  EXPECT_THAT(ann.RefundRequests().back(), Has("state: OPEN"));
}

TEST_F(Tasks, ABacklogOfRequestsThatRanOutOfTimeHidesNoOtherTask) {
  const Event purchase = Play().With("acknowledged: true");
  const int64_t due = Must(client.CheckEvent(Fields(purchase.Key()))).database_time().seconds() + 2;
  std::vector<Event> requests = {purchase};
  while (requests.size() < 30)
    requests.push_back(purchase.RefundRequest().With("respond_by_time {seconds: $0}", due));
  Must(DeliverBatch(requests));
  Deliver(Play());
  ASSERT_TRUE(Eventually([&] { return ann.RefundRequests()[0].state() == v1::RefundRequest::OVERDUE; }));
  EXPECT_THAT(Lease("max_tasks: 1"), ElementsAre(Has("kind: ACKNOWLEDGE_PURCHASE")));
}

TEST_F(Tasks, BadLeasesAndReportsAreRefused) {
  EXPECT_THAT(client.LeaseTasks(Fields("app_id: 'a'")), IsRefusedFor("store"));
  EXPECT_THAT(client.LeaseTasks(Fields("store: APP_STORE app_id: 'a' lease_duration {seconds: 3601}")),
              IsRefusedFor("lease_duration"));
  EXPECT_THAT(client.CompleteTask(Fields("task_id: 'nonsense' result: DONE")), IsRefusedFor("task_id"));
}

}  // namespace
}  // namespace entitled::test
