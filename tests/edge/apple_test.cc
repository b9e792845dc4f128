#include "tests/edge/ledger.h"

namespace entitled::test {
namespace {

class AppleEdgeTest : public testing::Test {
 protected:
  json Consumable(const json& patch = {}) const { return AppleConsumable(apple_.bundle_id(), patch); }
  json Subscription(const json& patch = {}) const { return AppleSubscription(apple_.bundle_id(), patch); }

  void Send(const std::string& type, const json& transaction, const json& renewal = {}) const {
    EXPECT_EQ(edge_.Notify(apple_, AppleNotice(type, transaction, renewal)), 200) << type;
  }

  MockApple apple_;
  const Edge edge_{Join({apple_.Flags(), {"--sweep-interval=0"}})};
};

TEST_F(AppleEdgeTest, OneRefundPostedSixTimesGivesSix200sOneDebitAndOneReversedShare) {
  const json pack = Consumable({{"productId", "dragon_pack"}});
  Send("ONE_TIME_CHARGE", pack);
  const int64_t reversed = ReversedShares();
  const auto calls = apple_.AllCalls();

  const std::string refund =
      apple_.signer().Body(AppleNotice("REFUND", Patched(pack, {{"revocationDate", Millis()}})));
  for (int i = 0; i < 6; ++i) EXPECT_EQ(edge_.Post("/apple", refund), 200);
  EXPECT_THAT(GemEntries(Buyer(pack)), ElementsAre(50, -50));
  EXPECT_EQ(ReversedShares() - reversed, 2'997'000);
  EXPECT_EQ(apple_.AllCalls(), calls);
}

TEST_F(AppleEdgeTest, TheFixedFlagsAloneServeBothEnvironmentsAtOneUrl) {
  const Edge edge(apple_.WebhookFlags());
  const json real = Consumable();
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("ONE_TIME_CHARGE", real)), 200);
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("ONE_TIME_CHARGE",
                                            Patched(real, {{"environment", "Sandbox"}, {"quantity", 2}}))),
            200);
  EXPECT_EQ(Gems(Buyer(real)), 100);
  EXPECT_EQ(Gems(Buyer(real), v1::SANDBOX), 200);
  EXPECT_EQ(edge.Post("/google", "{}"), 404);
}

TEST_F(AppleEdgeTest, SeveralAppsShareOneEdge) {
  const Edge edge(
      Join({apple_.WebhookFlags(), {"--apple-bundle-id", "com.example.second", "--apple-app-id", "77"}}));
  const json second = AppleNotice("ONE_TIME_CHARGE", AppleConsumable("com.example.second"));
  EXPECT_EQ(edge.Notify(apple_, second), 403);
  EXPECT_EQ(edge.Notify(apple_, Patched(second, {{"data", {{"appAppleId", 77}}}})), 200);
  EXPECT_EQ(edge.Notify(apple_, AppleNotice("ONE_TIME_CHARGE", Consumable())), 200);
}

TEST_F(AppleEdgeTest, WhatIsForgedOrForAnotherAppGetsA4xxAndChangesNothing) {
  const json gems = Consumable();
  EXPECT_EQ(edge_.Post("/apple", AppleSigner().Body(AppleNotice("ONE_TIME_CHARGE", gems))), 401);
  EXPECT_EQ(edge_.Notify(apple_, AppleNotice("ONE_TIME_CHARGE", Patched(gems, {{"bundleId", "com.other"}}))),
            403);
  for (const char* body :
       {"", "[]", "{", R"({"signedPayload": 7})", R"({"notification_type": "INITIAL_BUY"})"}) {
    EXPECT_EQ(edge_.Post("/apple", body), 400) << body;
  }
  EXPECT_EQ(Gems(Buyer(gems)), 0);
}

TEST_F(AppleEdgeTest, ParkedEventsAndUnknownTypesAreAcknowledgedAndStored) {
  const json parked = AppleNotice("ONE_TIME_CHARGE", Consumable({{"appAccountToken", nullptr}}));
  const json unknown = AppleNotice("NOT_INVENTED_YET", Consumable());
  EXPECT_EQ(edge_.Notify(apple_, parked), 200);
  EXPECT_EQ(edge_.Notify(apple_, unknown), 200);
  EXPECT_EQ(Must(FindEvent(v1::APP_STORE, apple_.bundle_id(), parked["notificationUUID"])).record().outcome(),
            v1::PARKED);
  const v1::StoreEvent stored =
      Must(FindEvent(v1::APP_STORE, apple_.bundle_id(), unknown["notificationUUID"])).record().event();
  EXPECT_EQ(stored.type(), v1::StoreEvent::NOTICE);
}

TEST_F(AppleEdgeTest, TheRawPayloadIsStoredDecodedUnlessTheSignedOneIsAskedFor) {
  const auto stored = [&](const Edge& edge, const json& notification, const std::string& jws) {
    EXPECT_EQ(edge.Post("/apple", json{{"signedPayload", jws}}.dump()), 200);
    return Must(FindEvent(v1::APP_STORE, apple_.bundle_id(), notification["notificationUUID"]))
        .record()
        .event()
        .raw_payload();
  };
  const json first = Patched(AppleNotice("SUBSCRIBED", Subscription()), {{"odd \"key", {{"a", "\n"}}}});
  const json bare =
      Patched(first, {{"data", {{"signedTransactionInfo", nullptr}, {"signedRenewalInfo", nullptr}}}});
  EXPECT_EQ(json::parse(stored(edge_, first, apple_.signer().SignNotification(first))),
            (json{{"notification", bare},
                  {"transaction", first["data"]["signedTransactionInfo"]},
                  {"renewal", first["data"]["signedRenewalInfo"]}}));
  const json second = AppleNotice("SUBSCRIBED", Subscription());
  const std::string jws = apple_.signer().SignNotification(second);
  EXPECT_EQ(stored(Edge(Join({apple_.WebhookFlags(), {"--apple-keep-signed-payload"}})), second, jws), jws);
}

TEST_F(AppleEdgeTest, WebhooksThatArriveTogetherEachGetTheirOwnOutcome) {
  const std::string player = Buyer(Consumable());
  const std::vector<std::pair<json, std::string>> kinds = {{{{"appAccountToken", player}}, "APPLIED\n"},
                                                           {{{"productId", "unknown"}}, "PARKED\n"},
                                                           {{{"quantity", 0}}, "APPLIED\n"}};
  std::vector<std::jthread> senders;
  for (size_t i = 0; i < 30; ++i) {
    senders.emplace_back([&, kind = kinds[i % kinds.size()]] {
      const RawConnection connection(edge_.address());
      for (int j = 0; j < 4; ++j) {
        const std::string request =
            RawPost("/apple", apple_.signer().Body(AppleNotice("ONE_TIME_CHARGE", Consumable(kind.first))));
        for (const std::string& outcome : {kind.second, std::string("DUPLICATE\n")}) {
          connection.Send(request);
          EXPECT_THAT(connection.Receive(), testing::EndsWith(outcome));
        }
      }
    });
  }
  senders.clear();
  EXPECT_EQ(Gems(player), 4000);
}

TEST_F(AppleEdgeTest, APayloadTooLargeToKeepStillTakesEffect) {
  const json gems = Consumable({{"padding", std::string(100'000, 'x')}});
  Send("ONE_TIME_CHARGE", gems);
  EXPECT_EQ(Gems(Buyer(gems)), 100);
}

TEST_F(AppleEdgeTest, AnEventThatTheServiceRefusesIsKeptAsANoticeAndLeavesItsIdFree) {
  const json gems = Consumable();
  const json good = AppleNotice("ONE_TIME_CHARGE", gems);
  EXPECT_EQ(edge_.Notify(apple_, Patched(good, {{"data", {{"signedTransactionInfo", {{"quantity", 0}}}}}})),
            200);
  const std::string id = "unusable:" + edge::Fingerprint(good["notificationUUID"].get<std::string>());
  EXPECT_THAT(FindEvent(v1::APP_STORE, apple_.bundle_id(), id), IsOk());
  EXPECT_THAT(edge_.program().err(), HasSubstr(id));
  EXPECT_EQ(edge_.Notify(apple_, good), 200);
  EXPECT_EQ(Gems(Buyer(gems)), 100);
}

TEST_F(AppleEdgeTest, WhileTheServiceOrTheResponderIsAwayTheAnswerIs503) {
  const json gems = Consumable();
  const json charge = AppleNotice("ONE_TIME_CHARGE", gems);
  apple_.FailOnce("ocsp", {});
  EXPECT_EQ(edge_.Notify(apple_, charge), 503);
  EXPECT_EQ(Edge(apple_.WebhookFlags(), NoServer()).Notify(apple_, charge), 503);
  EXPECT_EQ(Gems(Buyer(gems)), 0);
  EXPECT_EQ(edge_.Notify(apple_, charge), 200);
  EXPECT_EQ(Gems(Buyer(gems)), 100);
}

TEST_F(AppleEdgeTest, AProratedRefundAndItsReversalGiveTheSameResultInAnyOrder) {
  const json gems = Consumable({{"quantity", 3}});
  const json charge = AppleNotice("ONE_TIME_CHARGE", gems);
  const json refund = AppleNotice(
      "REFUND", Patched(gems, {{"revocationType", "REFUND_PRORATED"}, {"revocationPercentage", 33'333}}));
  EXPECT_EQ(edge_.Notify(apple_, refund), 200);
  EXPECT_EQ(edge_.Notify(apple_, charge), 200);
  EXPECT_EQ(Gems(Buyer(gems)), 200);
  Send("REFUND_REVERSED", gems);
  EXPECT_EQ(edge_.Notify(apple_, Patched(refund, {{"notificationUUID", UniqueId("again")}})), 200);
  EXPECT_EQ(Gems(Buyer(gems)), 300);
}

TEST_F(AppleEdgeTest, ASubscriptionGoesFromTrialThroughGraceToARenewalThatARestoreDoesNotRepeat) {
  const json trial =
      Subscription({{"offerDiscountType", "FREE_TRIAL"}, {"price", 0}, {"expiresDate", Millis(-Days(1))}});
  const std::string player = Buyer(trial);
  Send("SUBSCRIBED/INITIAL_BUY", trial);
  EXPECT_EQ(AccessTo("vip", player), v1::Access::INACTIVE);
  Send("DID_FAIL_TO_RENEW/GRACE_PERIOD", trial, {{"gracePeriodExpiresDate", Millis(Days(5))}});
  EXPECT_EQ(AccessTo("vip", player), v1::Access::GRACE);
  EXPECT_EQ(Gems(player), 0);

  const json paid = Subscription({{"originalTransactionId", trial["originalTransactionId"]},
                                  {"appAccountToken", player},
                                  {"purchaseDate", Millis(-absl::Hours(1))}});
  Send("DID_RENEW/BILLING_RECOVERY", paid);
  Send("DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_DISABLED", Patched(paid, {{"transactionId", "restored"}}));
  Send("REFUND", Patched(trial, {{"revocationDate", Millis()}}));
  EXPECT_EQ(AccessTo("vip", player), v1::Access::ACTIVE);
  EXPECT_THAT(GemEntries(player), ElementsAre(30));
}

TEST_F(AppleEdgeTest, AnUpgradeTakesBackTheUnusedPartOfTheOldPeriod) {
  const json basic = Subscription();
  Send("SUBSCRIBED/INITIAL_BUY", basic);
  Send("DID_CHANGE_RENEWAL_PREF/UPGRADE",
       Subscription({{"originalTransactionId", basic["originalTransactionId"]},
                     {"productId", "vip_yearly"},
                     {"purchaseDate", Millis()}}));
  EXPECT_THAT(GemEntries(Buyer(basic)), ElementsAre(30, -20));
}

TEST_F(AppleEdgeTest, AFamilyShareGivesAccessWithoutCurrencyUntilItIsRevoked) {
  const json shared = Subscription({{"inAppOwnershipType", "FAMILY_SHARED"}});
  const json ended = Patched(shared, {{"revocationDate", Millis()}, {"revocationType", "FAMILY_REVOKE"}});
  Send("SUBSCRIBED/INITIAL_BUY", shared);
  EXPECT_EQ(AccessTo("vip", Buyer(shared)), v1::Access::ACTIVE);
  Send("REVOKE", ended);
  Send("DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_DISABLED", ended);
  EXPECT_EQ(AccessTo("vip", Buyer(shared)), v1::Access::INACTIVE);
  EXPECT_THAT(GemEntries(Buyer(shared)), IsEmpty());
}

TEST_F(AppleEdgeTest, ARefundRequestIsAnsweredWithEvidenceOnlyAfterConsentAndDespiteFailures) {
  const json silent = Consumable();
  const json gems = Consumable();
  for (const json& transaction : {silent, gems}) {
    Send("ONE_TIME_CHARGE", transaction);
    Must(Service().Spend(AmountRequest<v1::SpendRequest>(Buyer(transaction), 40)));
    Send("CONSUMPTION_REQUEST", transaction);
  }
  apple_.FailOnce("consumption", {.status = 404, .body = {{"errorCode", 4040006}}});
  Consent(Buyer(gems));
  ASSERT_TRUE(Eventually([&] { return RequestIsAnswered(Buyer(gems)); }));
  const json answer = {{"customerConsented", true},
                       {"sampleContentProvided", false},
                       {"deliveryStatus", "DELIVERED"},
                       {"consumptionPercentage", 40'000}};
  EXPECT_THAT(apple_.Consumption(),
              ElementsAre(testing::Pair(gems["transactionId"].get<std::string>(), answer)));
  EXPECT_EQ(apple_.Calls("consumption"), 2);
}

TEST_F(AppleEdgeTest, ASubscriptionsAnswerHasNoPercentageAndGoesToItsOwnEnvironment) {
  const json period = Subscription({{"environment", "Sandbox"}, {"transactionId", UniqueId("renewal")}});
  Consent(Buyer(period), v1::SANDBOX);
  Send("DID_RENEW", period);
  Send("CONSUMPTION_REQUEST", period);
  ASSERT_TRUE(Eventually([&] { return apple_.Consumption().contains(period["transactionId"]); }));
  EXPECT_FALSE(apple_.Consumption()[period["transactionId"]].contains("consumptionPercentage"));
  EXPECT_EQ(apple_.Calls("consumption"), 0);
}

TEST_F(AppleEdgeTest, HowMuchOfANonConsumableIsUsedIsLeftUnsaid) {
  const json unlock = Consumable({{"productId", "remove_ads"}, {"type", "Non-Consumable"}});
  Consent(Buyer(unlock));
  Send("ONE_TIME_CHARGE", unlock);
  Send("CONSUMPTION_REQUEST", unlock);
  ASSERT_TRUE(Eventually([&] { return apple_.Consumption().contains(unlock["transactionId"]); }));
  EXPECT_FALSE(apple_.Consumption()[unlock["transactionId"]].contains("consumptionPercentage"));
}

TEST_F(AppleEdgeTest, NotDeliveredIsSaidOnlyNearTheDeadline) {
  const json fresh = Consumable();
  const json urgent = Consumable({{"appAccountToken", Buyer(fresh)}});
  Consent(Buyer(fresh));
  Send("CONSUMPTION_REQUEST", fresh);
  EXPECT_EQ(edge_.Notify(apple_, Patched(AppleNotice("CONSUMPTION_REQUEST", urgent),
                                         {{"signedDate", Millis(-absl::Minutes(690))}})),
            200);
  ASSERT_TRUE(Eventually([&] { return apple_.Consumption().contains(urgent["transactionId"]); }));
  Send("ONE_TIME_CHARGE", fresh);
  ASSERT_TRUE(Eventually([&] { return apple_.Consumption().contains(fresh["transactionId"]); }));
  EXPECT_EQ(apple_.Consumption()[urgent["transactionId"]]["deliveryStatus"], "UNDELIVERED_OTHER");
  EXPECT_EQ(apple_.Consumption()[fresh["transactionId"]]["deliveryStatus"], "DELIVERED");
}

}  // namespace
}  // namespace entitled::test
