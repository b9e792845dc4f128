#include <gtest/gtest.h>

#include <algorithm>

#include "tests/rules/story.h"

namespace entitled::rules {
namespace {

// Runs `check` after delivering the events in each of their orders.
void InEveryOrder(std::vector<std::string> events, const std::function<void(Story&)>& check) {
  std::sort(events.begin(), events.end());
  do {
    SCOPED_TRACE(testing::PrintToString(events));
    Story story;
    for (const std::string& event : events) ASSERT_NE(story.Deliver(event), v1::REJECTED);
    check(story);
  } while (std::next_permutation(events.begin(), events.end()) && !testing::Test::HasFailure());
}

TEST(Access, PeriodsThatTouchRunOnAsOne) {
  InEveryOrder({"type: PURCHASE event_time: -20d transaction_id: '1' account_id: 'ann' product_id: 'basic' "
                "start_time: -20d expire_time: +10d",
                "type: PURCHASE event_time: -1d transaction_id: '2' product_id: 'basic' start_time: +10d "
                "expire_time: +40d"},
               [](Story& story) { EXPECT_EQ(story.Access("basic"), "ACTIVE until +40d"); });
}

TEST(Access, AChangeOfPlanRefundsTheUnusedPartUnlessTheRefundIsLarger) {
  const std::vector<std::string> change = {
      "type: PURCHASE event_time: -20d transaction_id: '1' account_id: 'ann' product_id: 'premium' "
      "start_time: -20d expire_time: +10d",
      "type: PURCHASE event_time: -5d transaction_id: '2' product_id: 'basic' start_time: -5d expire_time: "
      "+25d"};
  for (const auto& [refund, left] :
       {std::pair("10000", "paid 150, free 0, debt 0"), {"90000", "paid 30, free 0, debt 0"}}) {
    InEveryOrder(
        {change[0], change[1],
         std::string("type: REFUND event_time: -1d transaction_id: '1' refunded_milli_percent: ") + refund},
        [left = left](Story& story) {
          EXPECT_EQ(story.Holds(), left);
          EXPECT_EQ(story.Access("premium"), "INACTIVE");
          EXPECT_EQ(story.Access("basic"), "ACTIVE until +25d");
        });
  }
}

TEST(Access, AReceiptLiftsNeitherARevocationNorAGracePeriod) {
  const std::string period =
      "type: PURCHASE account_id: 'ann' product_id: 'basic' start_time: -31d expire_time: -1d ";
  InEveryOrder(
      {period + "event_time: -2d grace_expire_time: +5d", period + "event_time: -1d from_receipt: true"},
      [](Story& story) { EXPECT_EQ(story.Access("basic"), "GRACE until +5d"); });
  const std::string owned = "type: PURCHASE account_id: 'ann' product_id: 'no_ads' ";
  InEveryOrder({owned + "event_time: -3d", "type: REVOKE event_time: -2d",
                owned + "event_time: -1d from_receipt: true"},
               [](Story& story) { EXPECT_EQ(story.Access("no_ads"), "INACTIVE"); });
  InEveryOrder({owned + "event_time: -3d", "type: REVOKE event_time: -2d", owned + "event_time: -1d"},
               [](Story& story) { EXPECT_EQ(story.Access("no_ads"), "ACTIVE"); });
}

TEST(Access, PassesOfDifferentLengthsShareOneQueueAndMoveUp) {
  InEveryOrder({"type: PURCHASE event_time: -90d purchase_id: 'lapsed' account_id: 'ann' product_id: 'week'",
                "type: PURCHASE event_time: -12d purchase_id: 'weeks' account_id: 'ann' product_id: 'week' "
                "quantity: 3",
                "type: PURCHASE event_time: -10d purchase_id: 'month' account_id: 'ann' product_id: 'month'",
                "type: REFUND event_time: -1d purchase_id: 'weeks' refunded_quantity: 2"},
               [](Story& story) {
                 EXPECT_EQ(story.Access("season"), "ACTIVE until +25d");
                 EXPECT_EQ(story.Consumed("month"), 16667);
               });
}

TEST(Access, APassBoughtForLaterDoesNotHideTheOneRunningNow) {
  InEveryOrder({"type: PURCHASE event_time: -2d purchase_id: 'now' account_id: 'ann' product_id: 'week'",
                "type: PURCHASE event_time: -1d purchase_id: 'later' account_id: 'ann' product_id: 'week' "
                "start_time: +20d"},
               [](Story& story) { EXPECT_EQ(story.Access("season"), "ACTIVE until +5d"); });
}

TEST(Owner, IsTheAccountInTheEarliestPurchaseThatNamesOne) {
  InEveryOrder({"type: PURCHASE event_time: -3d product_id: 'gems'",
                "type: PURCHASE event_time: -2d product_id: 'gems' account_id: 'ann'",
                "type: PURCHASE event_time: -1d product_id: 'gems' account_id: 'bob'"},
               [](Story& story) {
                 EXPECT_EQ(story.Holds("ann"), "paid 100, free 0, debt 0");
                 EXPECT_EQ(story.Holds("bob"), "paid 0, free 0, debt 0");
               });
}

TEST(Owner, IsNotKeptByALoopThatHasLostItsSource) {
  InEveryOrder(
      {"type: PURCHASE event_time: -5d purchase_id: 'source' product_id: 'gems' account_id: 'ann'",
       "type: PURCHASE event_time: -4d purchase_id: 'a' product_id: 'gems' replaces_purchase_id: 'source'",
       "type: PURCHASE event_time: -3d purchase_id: 'b' product_id: 'gems' replaces_purchase_id: 'a'",
       "type: PURCHASE event_time: -2d purchase_id: 'a' product_id: 'gems' replaces_purchase_id: 'b'"},
      [](Story& story) { EXPECT_EQ(story.Holds(), "paid 100, free 0, debt 0"); });
}

TEST(Items, ARefundOfTheOrderCoversEveryItemUntilOneHasALaterReversal) {
  const std::string item = "type: PURCHASE event_time: -5d transaction_id: 'order' account_id: 'ann' ";
  InEveryOrder({item + "item_id: '1' product_id: 'gems'", item + "item_id: '2' product_id: 'no_ads'",
                "type: REFUND event_time: -2d transaction_id: 'order'",
                "type: REFUND_REVERSED event_time: -1d transaction_id: 'order' item_id: '2'"},
               [](Story& story) {
                 EXPECT_EQ(story.Holds(), "paid 0, free 0, debt 0");
                 EXPECT_EQ(story.Access("no_ads"), "ACTIVE");
               });
}

}  // namespace
}  // namespace entitled::rules
