#include <future>

#include "tests/edge/play_fixture.h"

namespace entitled::test {
namespace {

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

TEST_F(PlayEdgeTest, WhileTheApiIsAwayTheAnswerIs503AndTheRetryIsNoDuplicate) {
  const PlaySale gems = PlaySale::Product();
  play_.Put(gems);
  const std::vector<std::pair<std::string, MockServer::Failure>> failures = {
      {"token", {.status = 500}},
      {"product", {.status = 500}},
      {"product", {.status = 404, .body = "a proxy's page"}},
      {"order", {.status = 503}}};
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

TEST_F(PlayEdgeTest, AnAcknowledgementIsRetriedWhileGoogleShowsThePurchaseAsUnacknowledged) {
  const PlaySale gems = PlaySale::Product();
  for (int i = 0; i < 3; ++i) play_.FailOnce("acknowledge", PlayError(400, "invalidPurchaseState"));
  Send(gems, gems.Changed(1));
  EXPECT_TRUE(Eventually([&] { return play_.Acknowledged(gems); }));
}

TEST(PlayConsumeTest, TheEdgeConsumesWhatCanBeBoughtAgainAndADuplicateCostsNoCall) {
  MockPlay play;
  const Edge edge(Join({play.Flags(), {"--sweep-interval=0", "--google-consume"}}));
  PlaySale gems = PlaySale::Product();
  gems.state["acknowledgementState"] = "ACKNOWLEDGEMENT_STATE_ACKNOWLEDGED";
  const PlaySale no_ads = PlaySale::Product("remove_ads");
  const PlaySale prepaid = PlaySale::Subscription("season_pass");
  for (const PlaySale& sale : {gems, no_ads, prepaid}) {
    play.Put(sale);
    EXPECT_EQ(edge.Push(play, sale.Changed(1), sale.order_id), 200);
  }
  ASSERT_TRUE(Eventually(
      [&] { return play.Consumed(gems) && play.Acknowledged(no_ads) && play.Acknowledged(prepaid); }));
  EXPECT_FALSE(play.Consumed(no_ads));
  const auto calls = play.AllCalls();
  EXPECT_EQ(edge.Push(play, gems.Changed(1), gems.order_id), 200);
  EXPECT_EQ(play.AllCalls(), calls);
}

TEST_F(PlayEdgeTest, ARentalGivesAccessOnlyForItsPeriod) {
  for (const auto& [period, state] :
       {std::pair("PT12H", v1::Access::INACTIVE), std::pair("P7D", v1::Access::ACTIVE)}) {
    PlaySale sale = PlaySale::Product("remove_ads");
    sale.Rent(period);
    Send(sale, sale.Changed(1));
    EXPECT_EQ(AccessTo("no_ads", sale.account), state) << period;
    sale.products.clear();
    play_.Put(sale);
  }
}

TEST_F(PlayEdgeTest, AReviewOfANonConsumableSaysNothingOfHowMuchWasUsed) {
  const PlaySale sale = PlaySale::Product("remove_ads");
  Send(sale, sale.Changed(1));
  Send(sale, sale.UnderReview());
  ASSERT_TRUE(Eventually([&] { return RequestIsAnswered(sale.account); }));
  EXPECT_FALSE(play_.Reviews()[sale.order_id].contains("consumptionPercentageMilliunits"));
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
