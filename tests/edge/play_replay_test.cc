#include "tests/edge/play_fixture.h"

namespace entitled::test {
namespace {

json SentAgo(absl::Duration age, const json& notification) {
  return Patched(notification, {{"eventTimeMillis", std::to_string(absl::ToUnixMillis(absl::Now() - age))}});
}

TEST_F(PlayEdgeTest, AYoungPushAboutAnUnknownPurchaseIsPutOffAndItsRetryCounts) {
  const PlaySale gems = PlaySale::Product();
  EXPECT_EQ(edge_.Push(play_, gems.Changed(1), "1"), 503);
  EXPECT_EQ(edge_.Push(play_, gems.UnderReview(), "2"), 503);
  play_.Put(gems);
  EXPECT_EQ(edge_.Push(play_, gems.Changed(1), "1"), 200);
  EXPECT_EQ(Gems(gems.account), 100);
  EXPECT_EQ(edge_.Push(play_, gems.UnderReview(), "2"), 200);
  EXPECT_TRUE(Eventually([&] { return RequestIsAnswered(gems.account); }));
}

TEST_F(PlayEdgeTest, AnOlderPushAboutAnUnknownPurchaseIsKeptAndOneOfFourDaysIsSettled) {
  const PlaySale gems = PlaySale::Product();
  EXPECT_EQ(edge_.Push(play_, SentAgo(Days(4), gems.Changed(1)), "1"), 200);
  EXPECT_EQ(Must(FindEvent(v1::PLAY_STORE, play_.package_name(), "1")).record().event().type(),
            v1::StoreEvent::NOTICE);
  EXPECT_EQ(edge_.Push(play_, SentAgo(absl::Hours(1), gems.Changed(1)), "2"), 200);
  play_.Put(gems);
  EXPECT_TRUE(Eventually([&] { return Gems(gems.account) == 100; }));
}

TEST_F(PlayEdgeTest, APurchaseWhoseOrderLagsIsGrantedAtOnceAndPricedLater) {
  const PlaySale gems = PlaySale::Product();
  PlaySale early = gems;
  early.orders.clear();
  play_.Put(early);
  EXPECT_EQ(edge_.Push(play_, gems.Changed(1), "1"), 200);
  EXPECT_EQ(Gems(gems.account), 100);
  play_.Put(gems);
  const auto message = [&] { return FindEvent(v1::PLAY_STORE, play_.package_name(), "1"); };
  ASSERT_TRUE(Eventually([&] { return message().ok(); }));
  EXPECT_EQ(message()->record().event().price_micros(), 9'990'000);
  EXPECT_EQ(Gems(gems.account), 100);
}

TEST_F(PlayEdgeTest, APushForAnotherAppIsKeptUntilAnEdgeServesThatApp) {
  MockPlay other;
  const PlaySale gems = PlaySale::Product();
  other.Put(gems);
  for (int i = 0; i < 2; ++i) EXPECT_EQ(edge_.Push(other, gems.Changed(1), "1"), 200);
  EXPECT_THAT(edge_.program().err(), HasSubstr("--google-package"));
  EXPECT_THAT(edge_.program().err(), Not(HasSubstr(gems.token)));
  const Edge mended(Join({other.Flags(), {"--sweep-interval=0"}}));
  EXPECT_TRUE(Eventually([&] { return Gems(gems.account) == 100; }));
}

TEST_F(PlayEdgeTest, APushThatFailsOnTheSetupIsKeptAndReplayed) {
  for (const auto& [route, failure] : {std::pair("token", MockServer::Failure{.status = 400}),
                                       std::pair("product", PlayError(404, "applicationNotFound")),
                                       std::pair("product", PlayError(403, "projectNotLinked"))}) {
    const PlaySale gems = PlaySale::Product();
    play_.Put(gems);
    play_.FailOnce(route, failure);
    EXPECT_EQ(edge_.Push(play_, gems.Changed(1), gems.order_id), 200);
    EXPECT_TRUE(Must(FindEvent(v1::PLAY_STORE, play_.package_name(), "replay:" + gems.order_id))
                    .record()
                    .event()
                    .replay_later());
    EXPECT_TRUE(Eventually([&] { return Gems(gems.account) == 100; }));
  }
}

TEST_F(PlayEdgeTest, AnUnwrappedPushWorksAndOneThatCannotBeUsedIsStillAcknowledged) {
  const PlaySale gems = PlaySale::Product();
  play_.Put(gems);
  const json unwrapped = SentAgo({}, Patched(gems.Changed(1), {{"packageName", play_.package_name()}}));
  for (int i = 0; i < 2; ++i) EXPECT_EQ(edge_.Post("/google", unwrapped.dump(), MockPlay::PushToken()), 200);
  EXPECT_EQ(Gems(gems.account), 100);

  for (const char* body :
       {"{}", "[", R"({"message": {"messageId": "1", "data": "!"}})", R"({"message": {"data": "e30="}})"}) {
    EXPECT_EQ(edge_.Post("/google", body, MockPlay::PushToken()), 200) << body;
  }
  EXPECT_THAT(edge_.program().err(), HasSubstr("is kept as the notice unusable:"));
  EXPECT_EQ(edge_.Push(play_, {{"notInventedYet", json::object()}}, "2"), 200);
  EXPECT_EQ(Must(FindEvent(v1::PLAY_STORE, play_.package_name(), "2")).record().event().store_type(),
            "UNKNOWN");
  EXPECT_EQ(play_.Calls("product"), 1);
}

}  // namespace
}  // namespace entitled::test
