#include <future>

#include "tests/edge/ledger.h"

namespace entitled::test {
namespace {

class PlayEdgeTest : public testing::Test {
 protected:
  // Sets what the API says, and then announces it.
  void Send(const PlaySale& sale, const json& notification) {
    play_.Put(sale);
    EXPECT_EQ(edge_.Push(play_, notification), 200);
  }

  int PushWith(const std::string& token) const {
    return edge_.Post("/google",
                      PushBody(play_.package_name(), {{"testNotification", json::object()}}, UniqueId("")),
                      token);
  }

  MockPlay play_;
  const Flags flags_ = Join({play_.Flags(), {"--sweep-interval=0"}});
  const Edge edge_{flags_};
};

TEST_F(PlayEdgeTest, OneVoidPushedSixTimesGivesSix200sOneDebitOneReversedShareAndOneRoundOfCalls) {
  PlaySale pack = PlaySale::Product("dragon_pack");
  Send(pack, pack.Changed(1));
  const int64_t reversed = ReversedShares();
  pack.state["purchaseStateContext"]["purchaseState"] = "CANCELLED";
  play_.Put(pack);

  const auto push = [&] { return edge_.Push(play_, pack.Voided(), "1001"); };
  std::vector<std::future<int>> together(4);
  for (std::future<int>& status : together) status = std::async(std::launch::async, push);
  for (std::future<int>& status : together) EXPECT_EQ(status.get(), 200);
  EXPECT_EQ(push(), 200);
  EXPECT_EQ(Edge(flags_).Push(play_, pack.Voided(), "1001"), 200);

  EXPECT_THAT(GemEntries(pack.account), ElementsAre(50, -50));
  EXPECT_EQ(ReversedShares() - reversed, 2'997'000);
  EXPECT_EQ(play_.Calls("product"), 2);
  EXPECT_EQ(play_.Calls("order"), 2);
}

TEST_F(PlayEdgeTest, EveryClaimOfThePushTokenIsChecked) {
  const int64_t now = absl::ToUnixSeconds(absl::Now());
  EXPECT_EQ(PushWith(MockPlay::PushToken()), 200);
  EXPECT_EQ(PushWith(MockPlay::PushToken({{"iss", "accounts.google.com"}})), 200);
  for (const json& patch :
       {json{{"iss", "https://accounts.example"}}, json{{"aud", "https://other.example"}},
        json{{"aud", nullptr}}, json{{"aud", 7}}, json{{"exp", now - 300}}, json{{"exp", nullptr}},
        json{{"exp", -1000}}, json{{"exp", std::to_string(now + 300)}}, json{{"nbf", now + 300}},
        json{{"email", "other@example.iam.gserviceaccount.com"}}, json{{"email_verified", false}}}) {
    EXPECT_EQ(PushWith(MockPlay::PushToken(patch)), 401) << patch;
  }
  for (const json& patch :
       {json{{"alg", "none"}}, json{{"alg", "HS256"}}, json{{"alg", "XX"}}, json{{"typ", 1}}}) {
    EXPECT_EQ(PushWith(MockPlay::PushToken({}, 0, patch)), 401) << patch;
  }
  for (const std::string& token :
       {MockPlay::PushToken({}, 1, {{"kid", "0"}}), std::string("a.b.c"), std::string()}) {
    EXPECT_EQ(PushWith(token), 401);
  }
  EXPECT_THAT(play_.AllCalls(), ElementsAre(testing::Pair("keys", 1)));
}

TEST_F(PlayEdgeTest, ARotatedKeyIsFetchedButMadeUpOnesCannotFloodGoogle) {
  play_.FailOnce("keys", {});
  EXPECT_EQ(PushWith(MockPlay::PushToken()), 503);
  EXPECT_EQ(PushWith(MockPlay::PushToken()), 200);
  play_.PublishKey(1);
  EXPECT_EQ(PushWith(MockPlay::PushToken({}, 1)), 200);
  for (int i = 0; i < 10; ++i) EXPECT_EQ(PushWith(MockPlay::PushToken()), 401);
  EXPECT_LE(play_.Calls("keys"), 4);
}

TEST_F(PlayEdgeTest, AnotherAppOrAMalformedPushGetsA4xxAndUnknownKindsA200) {
  const PlaySale gems = PlaySale::Product();
  EXPECT_EQ(edge_.Post("/google", PushBody("com.other", gems.Changed(1), "1"), MockPlay::PushToken()), 403);
  for (const char* body :
       {"{}", R"({"message": {"messageId": "1", "data": "!"}})", R"({"message": {"data": "e30="}})"}) {
    EXPECT_EQ(edge_.Post("/google", body, MockPlay::PushToken()), 400) << body;
  }
  EXPECT_EQ(edge_.Push(play_, {{"notInventedYet", json::object()}}, "2"), 200);
  EXPECT_EQ(Must(FindEvent(v1::PLAY_STORE, play_.package_name(), "2")).record().event().store_type(),
            "UNKNOWN");
  EXPECT_EQ(play_.Calls("product"), 0);
}

TEST_F(PlayEdgeTest, WhileTheApiIsAwayTheAnswerIs503AndTheRetryIsNoDuplicate) {
  const PlaySale gems = PlaySale::Product();
  play_.Put(gems);
  const json unknown_app = {{"error", {{"errors", json::array({{{"reason", "applicationNotFound"}}})}}}};
  const std::vector<std::pair<std::string, MockServer::Failure>> failures = {
      {"token", {.status = 400}},
      {"product", {.status = 500}},
      {"product", {.status = 404, .body = "a proxy's page"}},
      {"product", {.status = 404, .body = unknown_app}},
      {"order", {.status = 403}}};
  for (const auto& [route, failure] : failures) {
    play_.FailOnce(route, failure);
    EXPECT_EQ(edge_.Push(play_, gems.Changed(1), "7"), 503) << route;
  }
  play_.RevokeAccessTokens();
  EXPECT_EQ(edge_.Push(play_, gems.Changed(1), "7"), 200);
  EXPECT_EQ(Gems(gems.account), 100);
  EXPECT_THAT(edge_.program().err(), Not(HasSubstr(gems.token)));
}

TEST_F(PlayEdgeTest, NothingIsFetchedWhileTheServiceIsAwayOrGoogleHasAskedForAPause) {
  const PlaySale gems = PlaySale::Product();
  EXPECT_EQ(Edge(flags_, NoServer()).Push(play_, gems.Changed(1)), 503);
  EXPECT_EQ(play_.Calls("product"), 0);
  play_.FailOnce("product", {.status = 429, .retry_after = "600"});
  for (int i = 0; i < 3; ++i) EXPECT_EQ(edge_.Push(play_, gems.Changed(1)), 503);
  EXPECT_EQ(play_.Calls("product"), 1);
}

TEST_F(PlayEdgeTest, AFailureBetweenAMessagesEventsLeavesTheRetryToFinish) {
  PlaySale sale = PlaySale::Product();
  sale.state["productLineItem"].push_back({{"productId", "remove_ads"}});
  play_.Put(sale);
  const Server server;
  const Edge edge(flags_, server.address());
  server.database().Query("ALTER TABLE events ADD CONSTRAINT fault CHECK (event_id <> '9')");
  EXPECT_EQ(edge.Push(play_, sale.Changed(1), "9"), 503);
  EXPECT_EQ(NetBalance(server.client(), sale.account), 100);

  server.database().Query("ALTER TABLE events DROP CONSTRAINT fault");
  EXPECT_EQ(edge.Push(play_, sale.Changed(1), "9"), 200);
  EXPECT_EQ(NetBalance(server.client(), sale.account), 100);
  v1::CheckEntitlementRequest check;
  check.set_account_id(sale.account);
  check.set_entitlement("no_ads");
  EXPECT_EQ(Must(server.client().CheckEntitlement(check)).state(), v1::Access::ACTIVE);
}

TEST_F(PlayEdgeTest, PartialVoidsAddUpEvenWhenOneIsPublishedTwice) {
  PlaySale gems = PlaySale::Product("gems_100", 10);
  Send(gems, gems.Changed(1));
  for (const int left : {8, 8, 5}) {
    gems.item()["productOfferDetails"]["refundableQuantity"] = left;
    Send(gems, gems.Voided(true));
  }
  Send(gems, gems.Voided());
  Send(gems, gems.Changed(1));
  EXPECT_THAT(GemEntries(gems.account), ElementsAre(1000, -200, -300, -500));
}

TEST_F(PlayEdgeTest, AVoidOfAForgottenTokenStillTakesBackInTheRightEnvironment) {
  PlaySale test = PlaySale::Subscription();
  test.state["testPurchase"] = json::object();
  for (const PlaySale& sale : {PlaySale::Product(), test}) {
    Send(sale, sale.Changed(1));
    EXPECT_GT(Gems(sale.account, sale.subscription() ? v1::SANDBOX : v1::PRODUCTION), 0);
    play_.Forget(sale);
    Send(sale, sale.Voided());
    Send(sale, sale.Changed(2));
    EXPECT_EQ(Gems(sale.account) + Gems(sale.account, v1::SANDBOX), 0);
  }
}

TEST_F(PlayEdgeTest, ASubscriptionGoesThroughSilentGraceHoldRecoveryAndRevocation) {
  PlaySale sale = PlaySale::Subscription("vip_monthly", -Days(30) - absl::Hours(2));
  Send(sale, sale.Changed(4));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::GRACE);
  sale.SetState("ON_HOLD");
  Send(sale, sale.Changed(5));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::INACTIVE);
  sale.SetState("ACTIVE");
  sale.Renew(-absl::Minutes(5));
  Send(sale, sale.Changed(1));
  Send(sale, sale.Changed(5));
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::ACTIVE);
  sale.SetState("EXPIRED");
  sale.item()["expiryTime"] = Stamp(-absl::Minutes(1));
  Send(sale, sale.Changed(12));
  Send(sale, sale.Voided());
  EXPECT_EQ(AccessTo("vip", sale.account), v1::Access::INACTIVE);
  EXPECT_THAT(GemEntries(sale.account), ElementsAre(30, 30, -30));
}

TEST_F(PlayEdgeTest, APlanChangeTakesBackTheUnusedPartEvenAfterTheOldTokenExpires) {
  PlaySale old = PlaySale::Subscription();
  Send(old, old.Changed(4));
  PlaySale upgrade = PlaySale::Subscription("vip_yearly", -absl::Minutes(1));
  upgrade.state["linkedPurchaseToken"] = old.token;
  Send(upgrade, upgrade.Changed(4));
  old.SetState("EXPIRED");
  old.state["canceledStateContext"]["replacementCancellation"] = json::object();
  old.item()["expiryTime"] = Stamp(-absl::Minutes(1));
  Send(old, old.Changed(13));
  EXPECT_THAT(GemEntries(old.account), ElementsAre(30, -20));
  EXPECT_EQ(AccessTo("vip", old.account), v1::Access::INACTIVE);
}

TEST_F(PlayEdgeTest, ADeferredReplacementKeepsTheOwnerTheAccessAndTheCurrency) {
  const PlaySale old = PlaySale::Subscription();
  Send(old, old.Changed(4));
  PlaySale next = PlaySale::Subscription("vip_monthly", -absl::Minutes(1));
  next.state =
      Patched(next.state, {{"linkedPurchaseToken", old.token}, {"externalAccountIdentifiers", nullptr}});
  next.item()["deferredItemReplacement"]["productId"] = "basic";
  next.state["lineItems"].push_back({{"productId", "basic"}});
  Send(next, next.Changed(4));
  EXPECT_THAT(GemEntries(old.account), ElementsAre(30));
  EXPECT_EQ(AccessTo("vip", old.account), v1::Access::ACTIVE);
  EXPECT_TRUE(Eventually([&] { return play_.Acknowledged(next); }));
}

TEST_F(PlayEdgeTest, APurchaseIsAcknowledgedOnlyAfterItsGrantByWhicheverEdgeIsAlive) {
  PlaySale pending = PlaySale::Product();
  pending.state["purchaseStateContext"]["purchaseState"] = "PENDING";
  PlaySale parked = PlaySale::Product();
  parked.state.erase("obfuscatedExternalAccountId");
  // The catalog calls this a pass, and Google a subscription.
  const PlaySale prepaid = PlaySale::Subscription("season_pass");
  for (const PlaySale& sale : {pending, parked, prepaid}) Send(sale, sale.Changed(1));
  ASSERT_TRUE(Eventually([&] { return play_.Acknowledged(prepaid); }));
  EXPECT_FALSE(play_.Acknowledged(parked));

  edge_.program().Stop(SIGKILL);
  Must(Service().AssignPurchase(FromJson<v1::AssignPurchaseRequest>(
      json{{"store", "PLAY_STORE"}, {"purchase_id", parked.token}, {"account_id", parked.account}}.dump())));
  play_.FailOnce("acknowledge", {.status = 409});
  const Edge successor(flags_);
  EXPECT_TRUE(Eventually([&] { return play_.Acknowledged(parked); }));
  EXPECT_FALSE(play_.Acknowledged(pending));
}

TEST_F(PlayEdgeTest, AChargebackReviewIsAnsweredWithWhatWasUsed) {
  for (const PlaySale& sale : {PlaySale::Product(), PlaySale::Subscription()}) {
    Send(sale, sale.Changed(1));
    Must(Service().Spend(AmountRequest<v1::SpendRequest>(sale.account, Gems(sale.account) / 2)));
    EXPECT_EQ(edge_.Push(play_, sale.UnderReview(), sale.order_id), 200);
    const size_t orders = play_.Calls("order");
    EXPECT_EQ(edge_.Push(play_, sale.UnderReview(), sale.order_id), 200);
    EXPECT_EQ(play_.Calls("order"), orders);
    ASSERT_TRUE(Eventually([&] { return RequestIsAnswered(sale.account); }));
    EXPECT_EQ(play_.Reviews()[sale.order_id]["consumptionPercentageMilliunits"], 50'000);
  }
}

}  // namespace
}  // namespace entitled::test
