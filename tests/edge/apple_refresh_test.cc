#include "tests/edge/ledger.h"

// What the edge finds by asking Apple, when notifications were lost.
namespace entitled::test {
namespace {

class AppleRefreshTest : public testing::Test {
 protected:
  json Subscription(absl::Duration start, const json& patch = {}) const {
    return Patched(AppleSubscription(apple_.bundle_id(), {{"purchaseDate", Millis(start)},
                                                          {"originalPurchaseDate", Millis(start)},
                                                          {"expiresDate", Millis(start + Days(30))}}),
                   patch);
  }

  // Apple knows the transaction, and its notification arrives.
  void Announce(const std::string& type, const json& transaction) {
    apple_.Put(transaction);
    EXPECT_EQ(edge_.Notify(apple_, AppleNotice(type, transaction)), 200) << type;
  }

  static v1::GetRefreshResponse RefreshNow(const std::string& id,
                                           v1::Environment environment = v1::PRODUCTION) {
    v1::RefreshPurchaseRequest request;
    request.set_store(v1::APP_STORE);
    request.set_environment(environment);
    request.set_id(id);
    v1::RefreshPurchaseResponse started;
    Must(Service().connection().Call(request, started));
    v1::GetRefreshRequest question;
    question.set_task_id(started.task_id());
    v1::GetRefreshResponse progress;
    EXPECT_TRUE(Eventually(
        [&] { return Service().connection().Call(question, progress).ok() && progress.finished(); }));
    return progress;
  }

  static v1::Subscription StatusOf(const json& period) {
    v1::ListSubscriptionsRequest request;
    request.set_account_id(Buyer(period));
    v1::ListSubscriptionsResponse response;
    Must(Service().connection().Call(request, response));
    return response.subscriptions().empty() ? v1::Subscription() : response.subscriptions(0);
  }

  MockApple apple_;
  const Edge edge_{Join({apple_.Flags(), {"--sweep-interval=0"}})};
};

TEST_F(AppleRefreshTest, APeriodThatEndsWithNoWordBringsEverySkippedRenewalAndRefund) {
  // More periods than a page holds, of three days each.
  const json first = Subscription(-Days(25 * 3 + 1), {{"expiresDate", Millis(-Days(24 * 3 + 1))}});
  json last;
  for (int left = 24; left >= 0; --left) {
    last = AppleLaterPeriod(first, -Days(left * 3 + 1), {{"expiresDate", Millis(-Days(left * 3 - 2))}});
    apple_.Put(left == 3
                   ? Patched(last, {{"revocationDate", Millis(-Days(1))}, {"revocationType", "REFUND_FULL"}})
                   : last);
  }
  // The same customer's other subscription is not asked about.
  apple_.Put(Subscription(-Days(1), {{"appAccountToken", Buyer(first)}}));
  Announce("SUBSCRIBED/INITIAL_BUY", first);
  ASSERT_TRUE(Eventually(
      [&] { return StatusOf(first).state() == v1::Subscription::ACTIVE && StatusOf(first).will_renew(); }));
  EXPECT_EQ(Gems(Buyer(first)), 25 * 30);

  const std::vector<int64_t> entries = GemEntries(Buyer(first));
  Announce("DID_RENEW", last);
  EXPECT_EQ(RefreshNow(first["originalTransactionId"]).problem(), "");
  EXPECT_EQ(GemEntries(Buyer(first)), entries);
}

TEST_F(AppleRefreshTest, ARefreshFollowsGraceHoldAndExpiry) {
  const json period = Subscription(-Days(31));
  const std::string id = period["originalTransactionId"];
  apple_.SetStatus(period, 4,
                   {{"isInBillingRetryPeriod", true}, {"gracePeriodExpiresDate", Millis(Days(2))}});
  Announce("SUBSCRIBED/INITIAL_BUY", period);
  ASSERT_TRUE(Eventually([&] { return StatusOf(period).state() == v1::Subscription::GRACE; }));
  apple_.SetStatus(period, 3, {{"isInBillingRetryPeriod", true}});
  RefreshNow(id);
  EXPECT_EQ(StatusOf(period).state(), v1::Subscription::ON_HOLD);
  EXPECT_EQ(AccessTo("vip", Buyer(period)), v1::Access::INACTIVE);
  apple_.SetStatus(period, 2, {{"autoRenewStatus", 0}});
  RefreshNow(id);
  EXPECT_EQ(StatusOf(period).state(), v1::Subscription::EXPIRED);
  EXPECT_THAT(GemEntries(Buyer(period)), ElementsAre(30));
}

TEST_F(AppleRefreshTest, AStatusThatReturnsToAnEarlierOneIsNoDuplicate) {
  const json period = Subscription(-Days(1));
  Announce("SUBSCRIBED/INITIAL_BUY", period);
  for (const int setting : {0, 1, 0}) {
    apple_.SetStatus(period, 1, {{"autoRenewStatus", setting}});
    RefreshNow(period["originalTransactionId"]);
    EXPECT_EQ(StatusOf(period).will_renew(), setting == 1);
  }
}

TEST_F(AppleRefreshTest, ARefreshFindsALostRefundAndItsLostReversal) {
  const json gems = AppleConsumable(apple_.bundle_id());
  Announce("ONE_TIME_CHARGE", gems);
  apple_.Put(Patched(gems, {{"revocationDate", Millis(-absl::Hours(1))}}));
  RefreshNow(gems["transactionId"]);
  EXPECT_EQ(Gems(Buyer(gems)), 0);
  apple_.Put(gems);
  apple_.AddToHistory(AppleNotice("REFUND_REVERSED", gems));
  RefreshNow(gems["transactionId"]);
  EXPECT_THAT(GemEntries(Buyer(gems)), ElementsAre(100, -100, 100));
}

TEST_F(AppleRefreshTest, ARefreshKeepsAnEndedFamilyShareEnded) {
  const json shared = Subscription(-Days(1), {{"inAppOwnershipType", "FAMILY_SHARED"}});
  Announce("SUBSCRIBED/INITIAL_BUY", shared);
  apple_.Put(
      Patched(shared, {{"revocationDate", Millis(-absl::Hours(1))}, {"revocationType", "FAMILY_REVOKE"}}));
  apple_.SetStatus(shared, 5);
  RefreshNow(shared["originalTransactionId"]);
  EXPECT_EQ(AccessTo("vip", Buyer(shared)), v1::Access::INACTIVE);
}

TEST_F(AppleRefreshTest, TheOrderIdFromAnEmailFindsItsPurchasesDespiteAFailure) {
  const json gems = AppleConsumable(apple_.bundle_id());
  const json period = Subscription(-Days(40), {{"appAccountToken", Buyer(gems)}});
  apple_.Put(gems, "MT0XK5B2QZ");
  apple_.Put(period, "MT0XK5B2QZ");
  apple_.Put(AppleLaterPeriod(period, -Days(10)));
  apple_.FailOnce("order", {});
  EXPECT_THAT(
      RefreshNow("mt0xk5b2qz ").purchase_ids(),
      ElementsAre(gems["transactionId"].get<std::string>(), period["transactionId"].get<std::string>()));
  // The first period ended before this ledger began.
  EXPECT_EQ(Gems(Buyer(gems)), 130);
  EXPECT_EQ(AccessTo("vip", Buyer(gems)), v1::Access::ACTIVE);
}

TEST_F(AppleRefreshTest, ARefreshGrantsNoPeriodBeforeTheFirstThatThisLedgerDelivered) {
  const json first = Subscription(-Days(130));
  apple_.Put(first);
  apple_.AddToHistory(Patched(AppleNotice("SUBSCRIBED", first), {{"signedDate", Millis(-absl::Hours(2))}}));
  apple_.Put(AppleLaterPeriod(first, -Days(100)));
  RefreshNow(first["originalTransactionId"]);
  EXPECT_THAT(GemEntries(Buyer(first)), IsEmpty());

  const json delivered = AppleLaterPeriod(first, -Days(70));
  for (const int days : {40, 10}) apple_.Put(AppleLaterPeriod(first, -Days(days)));
  Announce("DID_RENEW", delivered);
  RefreshNow(first["originalTransactionId"]);
  EXPECT_EQ(Gems(Buyer(first)), 3 * 30);
}

TEST_F(AppleRefreshTest, AnUnknownIdEndsWithAProblemAndTheSandboxIsAskedOnlyForTransactions) {
  for (const std::string& id : {std::string("../NOSUCHORDER"), NewAppleId()}) {
    const v1::GetRefreshResponse result = RefreshNow(id);
    EXPECT_THAT(result.purchase_ids(), IsEmpty());
    EXPECT_THAT(result.problem(), HasSubstr("Apple knows no such"));
  }
  EXPECT_THAT(RefreshNow("MT0XK5B2QY", v1::SANDBOX).problem(), HasSubstr("no order ids"));
  const json gems = AppleConsumable(apple_.bundle_id(), {{"environment", "Sandbox"}});
  apple_.Put(gems);
  RefreshNow(gems["transactionId"], v1::SANDBOX);
  EXPECT_EQ(Gems(Buyer(gems), v1::SANDBOX), 100);
}

TEST_F(AppleRefreshTest, OnlyAnEdgeWithTheKeyMarksAPeriodRefreshable) {
  const auto refreshable = [&](const Edge& edge) {
    const json notification = AppleNotice("SUBSCRIBED", Subscription(-Days(1)));
    EXPECT_EQ(edge.Notify(apple_, notification), 200);
    return Must(FindEvent(v1::APP_STORE, apple_.bundle_id(), notification["notificationUUID"]))
        .record()
        .event()
        .refreshable();
  };
  EXPECT_TRUE(refreshable(edge_));
  EXPECT_FALSE(refreshable(Edge(apple_.WebhookFlags())));
}

}  // namespace
}  // namespace entitled::test
