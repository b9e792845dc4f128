#include "common/proto_time.h"
#include "edge/apple/mapping.h"
#include "tests/edge/ledger.h"

namespace entitled::test {
namespace {

using v1::StoreEvent;

edge::Events MapAppleAll(const json& notification) {
  const edge::Json payload = Must(edge::Json::Parse(notification.dump(), "it"));
  const edge::Json data = payload["data"];
  return Must(edge::MapAppleNotification({"app", edge::AppleEnvironment(data), payload,
                                          data["signedTransactionInfo"], data["signedRenewalInfo"]}));
}

StoreEvent MapApple(const std::string& type, const json& transaction, const json& renewal = {}) {
  return MapAppleAll(AppleNotice(type, transaction, renewal)).front();
}

StoreEvent MapAppleWithStatus(const std::string& type, const json& transaction, int status,
                              const json& renewal = {}) {
  return MapAppleAll(Patched(AppleNotice(type, transaction, renewal), {{"data", {{"status", status}}}}))
      .front();
}

edge::Events MapAppleReceipt(const json& transaction) {
  return Must(edge::MapAppleReceipt(Must(edge::Json::Parse(transaction.dump(), "it"))));
}

int64_t MillisOf(const google::protobuf::Timestamp& time) { return absl::ToUnixMillis(FromProto(time)); }

TEST(AppleMappingTest, EveryTypeHasItsEvent) {
  const std::map<StoreEvent::Type, std::vector<std::string>> table = {
      {StoreEvent::PURCHASE,
       {"ONE_TIME_CHARGE", "SUBSCRIBED/INITIAL_BUY", "SUBSCRIBED/RESUBSCRIBE", "DID_RENEW",
        "DID_RENEW/BILLING_RECOVERY", "DID_CHANGE_RENEWAL_PREF/UPGRADE", "DID_CHANGE_RENEWAL_PREF/DOWNGRADE",
        "OFFER_REDEEMED/UPGRADE", "DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_DISABLED", "DID_FAIL_TO_RENEW",
        "GRACE_PERIOD_EXPIRED", "EXPIRED/VOLUNTARY", "PRICE_INCREASE/PENDING", "RENEWAL_EXTENDED"}},
      {StoreEvent::REFUND, {"REFUND"}},
      {StoreEvent::REFUND_REVERSED, {"REFUND_REVERSED"}},
      {StoreEvent::REFUND_DECLINED, {"REFUND_DECLINED"}},
      {StoreEvent::CONSUMPTION_REQUEST, {"CONSUMPTION_REQUEST"}},
      {StoreEvent::REVOKE, {"REVOKE"}},
      {StoreEvent::NOTICE,
       {"DID_CHANGE_RENEWAL_PREF/INCREASE_QUANTITY", "DID_CHANGE_RENEWAL_PREF/DECREASE_QUANTITY",
        "REFUND/SEATS", "RENEWAL_EXTENSION/FAILURE", "UNCLAIM_SEATS", "RESCIND_CONSENT", "METADATA_UPDATE",
        "MIGRATION", "MIGRATE", "PRICE_CHANGE", "EXTERNAL_PURCHASE_TOKEN/CREATED", "TEST",
        "NOT_INVENTED_YET"}}};
  for (const auto& [expected, types] : table) {
    for (const std::string& type : types) {
      const StoreEvent event = MapApple(type, AppleSubscription("app"));
      EXPECT_EQ(event.type(), expected) << type;
      EXPECT_EQ(event.store_type(), type);
    }
  }
}

TEST(AppleMappingTest, AConsumableHasItsQuantityItsPriceInMicrosAndALowerCaseAccount) {
  const json transaction = AppleConsumable(
      "app",
      {{"quantity", 3}, {"price", 300'000}, {"currency", "JPY"}, {"appAccountToken", "7E3FB20B-4CDB"}});
  const StoreEvent event = MapApple("ONE_TIME_CHARGE", transaction);
  EXPECT_EQ(event.purchase_id(), transaction["originalTransactionId"]);
  EXPECT_EQ(event.transaction_id(), "");
  EXPECT_EQ(event.quantity(), 3);
  EXPECT_EQ(event.price_micros(), 300'000'000);
  EXPECT_EQ(event.price_currency(), "JPY");
  EXPECT_EQ(event.account_id(), "7e3fb20b-4cdb");
  EXPECT_FALSE(event.access_only());
}

TEST(AppleMappingTest, ARestoreNamesTheSameTransactionAndKeepsItsStartAndPrice) {
  const json restore = {{"transactionId", "restored"}, {"purchaseDate", Millis()}, {"price", 0}};
  const json pass = AppleConsumable("app", {{"type", "Non-Renewing Subscription"}});
  const StoreEvent event = MapApple("ONE_TIME_CHARGE", Patched(pass, restore));
  EXPECT_EQ(event.purchase_id(), pass["transactionId"]);
  EXPECT_EQ(event.transaction_id(), "");
  EXPECT_EQ(MillisOf(event.start_time()), pass["originalPurchaseDate"]);
  EXPECT_FALSE(event.has_price_micros());

  const json period = AppleSubscription("app", {{"transactionId", "restored"}});
  EXPECT_EQ(MapApple("SUBSCRIBED", period).transaction_id(), period["webOrderLineItemId"]);
}

TEST(AppleMappingTest, SharesAndFreeTrialsGiveOnlyAccessButAFreeConsumableIsGranted) {
  for (const json& patch :
       {json{{"inAppOwnershipType", "FAMILY_SHARED"}}, json{{"inAppOwnershipType", "ASSIGNED"}},
        json{{"offerDiscountType", "FREE_TRIAL"}, {"price", nullptr}}, json{{"price", 0}}}) {
    EXPECT_TRUE(MapApple("SUBSCRIBED", AppleSubscription("app", patch)).access_only()) << patch;
  }
  EXPECT_FALSE(
      MapApple("ONE_TIME_CHARGE", AppleConsumable("app", {{"offerType", 3}, {"price", 0}})).access_only());
}

TEST(AppleMappingTest, AGroupIsOneSubscriptionAtTheSumOfItsTiers) {
  const json tiers = {{{"price", 9990}, {"quantity", 5}}, {{"price", 7990}, {"quantity", 3}}};
  const StoreEvent event = MapApple(
      "SUBSCRIBED", AppleSubscription("app", {{"quantity", 8}, {"multiSeatInfo", {{"priceTiers", tiers}}}}));
  EXPECT_FALSE(event.has_quantity());
  EXPECT_EQ(event.price_micros(), 73'920'000);
}

TEST(AppleMappingTest, ATransactionForExtraSeatsNeverGrantsWhateverCarriesIt) {
  const json seats = AppleSubscription("app", {{"additionalTransactionReason", "SEAT_ADDITION"}});
  EXPECT_EQ(MapApple("DID_CHANGE_RENEWAL_STATUS", seats).type(), StoreEvent::NOTICE);
  EXPECT_EQ(MapAppleReceipt(seats).back().type(), StoreEvent::NOTICE);
  const StoreEvent grace =
      MapApple("DID_FAIL_TO_RENEW/GRACE_PERIOD", seats, {{"gracePeriodExpiresDate", Millis(Days(30))}});
  EXPECT_TRUE(grace.access_only() && grace.has_grace_expire_time());
  EXPECT_EQ(grace.item_id(), "seats");
}

TEST(AppleMappingTest, GraceLastsThroughOtherNewsUntilItIsEnded) {
  const json renewal = {{"gracePeriodExpiresDate", Millis(Days(6))}};
  const json lapsed = AppleSubscription("app", {{"expiresDate", Millis(-Days(1))}});
  for (const char* type : {"DID_FAIL_TO_RENEW/GRACE_PERIOD", "DID_CHANGE_RENEWAL_PREF/DOWNGRADE"}) {
    EXPECT_EQ(MillisOf(MapApple(type, lapsed, renewal).grace_expire_time()),
              renewal["gracePeriodExpiresDate"]);
  }
  for (const char* type : {"GRACE_PERIOD_EXPIRED", "EXPIRED/BILLING_RETRY", "DID_RENEW/BILLING_RECOVERY"}) {
    EXPECT_FALSE(MapApple(type, lapsed, renewal).has_grace_expire_time()) << type;
  }
}

TEST(AppleMappingTest, ARefundIsWholeUnlessApplesPercentageSaysOtherwise) {
  const auto refund = [](const json& patch) { return MapApple("REFUND", AppleConsumable("app", patch)); };
  EXPECT_FALSE(refund({{"revocationDate", Millis()}}).has_refunded_milli_percent());
  EXPECT_FALSE(refund({{"revocationType", "REFUND_FULL"}, {"revocationPercentage", 100'000}})
                   .has_refunded_milli_percent());
  EXPECT_EQ(refund({{"revocationType", "REFUND_PRORATED"}, {"revocationPercentage", 33'333}})
                .refunded_milli_percent(),
            33'333);
}

TEST(AppleMappingTest, ASnapshotOfARevokedTransactionRepeatsTheRevocation) {
  const json revoked = AppleSubscription("app", {{"revocationDate", Millis()}});
  EXPECT_EQ(MapApple("EXPIRED", revoked).type(), StoreEvent::REFUND);
  EXPECT_EQ(MapApple("EXPIRED", Patched(revoked, {{"revocationType", "FAMILY_REVOKE"}})).type(),
            StoreEvent::REVOKE);
  EXPECT_EQ(MapApple("EXPIRED", Patched(revoked, {{"isUpgraded", true}})).type(), StoreEvent::PURCHASE);
}

TEST(AppleMappingTest, AConsumptionRequestIsDueInTwelveHoursOrFiveMinutesInTheSandbox) {
  for (const auto& [environment, allowed] :
       {std::pair("Production", absl::Hours(12)), std::pair("Sandbox", absl::Minutes(5))}) {
    const json transaction =
        AppleSubscription("app", {{"environment", environment}, {"transactionId", "77"}});
    const StoreEvent event = MapApple("CONSUMPTION_REQUEST", transaction);
    EXPECT_EQ(FromProto(event.respond_by_time()) - FromProto(event.event_time()), allowed);
    EXPECT_EQ(event.response_token(), "77");
  }
}

TEST(AppleMappingTest, OptionalFieldsThatTheServiceWouldRefuseAreLeftOut) {
  for (const json& patch : {json{{"price", INT64_MAX}}, json{{"price", -1}}, json{{"currency", nullptr}}}) {
    const StoreEvent event =
        MapApple("ONE_TIME_CHARGE", AppleConsumable("app", Patched(patch, {{"appAccountToken", "a\nb"}})));
    EXPECT_EQ(event.type(), StoreEvent::PURCHASE);
    EXPECT_FALSE(event.has_price_micros());
    EXPECT_EQ(event.account_id(), "");
  }
}

TEST(AppleMappingTest, ARefundedReceiptBringsItsRefundFirstDatedAtTheRevocation) {
  const int64_t revoked = Millis(-Days(2));
  const edge::Events events = MapAppleReceipt(AppleConsumable("app", {{"revocationDate", revoked}}));
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].type(), StoreEvent::REFUND);
  EXPECT_EQ(MillisOf(events[0].event_time()), revoked);
  EXPECT_EQ(events[1].type(), StoreEvent::PURCHASE);
}

TEST(AppleMappingTest, GraceWithNoDateLastsAsLongAsAppleAllows) {
  const json month =
      AppleSubscription("app", {{"purchaseDate", Millis(-Days(31))}, {"expiresDate", Millis(-Days(1))}});
  const auto grace = [](const StoreEvent& event) {
    return FromProto(event.grace_expire_time()) - FromProto(event.expire_time());
  };
  EXPECT_EQ(grace(MapApple("DID_FAIL_TO_RENEW/GRACE_PERIOD", month)), Days(28));
  EXPECT_EQ(grace(MapAppleWithStatus("DID_CHANGE_RENEWAL_PREF/DOWNGRADE", month, 4)), Days(28));
  EXPECT_EQ(
      grace(MapApple("DID_FAIL_TO_RENEW/GRACE_PERIOD", Patched(month, {{"purchaseDate", Millis(-Days(8))}}))),
      Days(6));
  EXPECT_FALSE(MapAppleWithStatus("DID_FAIL_TO_RENEW", month, 3).has_grace_expire_time());
  EXPECT_FALSE(MapAppleWithStatus("GRACE_PERIOD_EXPIRED", month, 3).has_grace_expire_time());
}

TEST(AppleMappingTest, OnlyANewPaymentOfThePlayersOwnIsPlayerStarted) {
  const json first = AppleSubscription("app");
  const json renewal = AppleLaterPeriod(first, Days(20));
  const json again = Patched(renewal, {{"transactionReason", "PURCHASE"}});
  const json restore = {{"transactionId", NewAppleId()}};
  for (const json& paid : {first, again, AppleConsumable("app")}) {
    EXPECT_TRUE(MapAppleReceipt(paid).back().player_started()) << paid;
  }
  for (const json& other : {renewal, Patched(first, restore), AppleConsumable("app", restore),
                            Patched(again, {{"inAppOwnershipType", "FAMILY_SHARED"}})}) {
    EXPECT_FALSE(MapAppleReceipt(other).back().player_started()) << other;
  }
  const json no_reason = Patched(renewal, {{"transactionReason", nullptr}});
  EXPECT_TRUE(MapApple("SUBSCRIBED/RESUBSCRIBE", no_reason).player_started());
  EXPECT_TRUE(MapApple("DID_CHANGE_RENEWAL_PREF/UPGRADE", no_reason).player_started());
  EXPECT_TRUE(MapApple("EXPIRED/VOLUNTARY", again).player_started());
  EXPECT_FALSE(MapApple("DID_RENEW/BILLING_RECOVERY", again).player_started());
}

TEST(AppleMappingTest, APeriodSaysWhatFollowsIt) {
  const json period = AppleSubscription("app");
  const json downgrade = {{"autoRenewProductId", "lesser"}};
  EXPECT_TRUE(MapApple("SUBSCRIBED", period).will_renew());
  EXPECT_EQ(MapApple("SUBSCRIBED", period).next_product_id(), "");
  EXPECT_EQ(MapApple("DID_CHANGE_RENEWAL_PREF/DOWNGRADE", period, downgrade).next_product_id(), "lesser");
  for (const StoreEvent& last :
       {MapApple("DID_CHANGE_RENEWAL_STATUS", period, Patched(downgrade, {{"autoRenewStatus", 0}})),
        MapApple("EXPIRED/BILLING_RETRY", period, downgrade)}) {
    EXPECT_TRUE(last.has_will_renew() && !last.will_renew());
    EXPECT_EQ(last.next_product_id(), "");
  }
  EXPECT_FALSE(MapAppleReceipt(period).back().has_will_renew());
  EXPECT_FALSE(MapApple("SUBSCRIBED", period).trial());
  EXPECT_TRUE(MapAppleReceipt(Patched(period, {{"offerDiscountType", "FREE_TRIAL"}})).back().trial());
}

TEST(AppleMappingTest, BillingRetryOutsideGraceIsAHold) {
  const json lapsed = AppleSubscription("app", {{"expiresDate", Millis(-Days(1))}});
  const json retrying = {{"isInBillingRetryPeriod", true}};
  for (const char* type :
       {"DID_FAIL_TO_RENEW", "GRACE_PERIOD_EXPIRED", "DID_CHANGE_RENEWAL_PREF/DOWNGRADE"}) {
    EXPECT_EQ(MapAppleWithStatus(type, lapsed, 3, retrying).suspension(), StoreEvent::ON_HOLD) << type;
  }
  for (const char* type :
       {"DID_FAIL_TO_RENEW/GRACE_PERIOD", "EXPIRED/BILLING_RETRY", "DID_RENEW/BILLING_RECOVERY"}) {
    EXPECT_EQ(MapApple(type, lapsed, retrying).suspension(), StoreEvent::SUSPENSION_UNSPECIFIED) << type;
  }
}

TEST(AppleMappingTest, ACancellationAfterARefundIsStillTold) {
  const edge::Events events = MapAppleAll(
      AppleNotice("DID_CHANGE_RENEWAL_STATUS/AUTO_RENEW_DISABLED",
                  AppleSubscription("app", {{"revocationDate", Millis()}}), {{"autoRenewStatus", 0}}));
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].type(), StoreEvent::REFUND);
  EXPECT_TRUE(events[1].has_will_renew() && !events[1].will_renew());
  EXPECT_NE(events[0].event_id(), events[1].event_id());
}

TEST(AppleMappingTest, ARefundOfSeatsIsTheirPartOfThePriceAndKeepsAccessAndCurrency) {
  const json group =
      AppleSubscription("app", {{"quantity", 4}, {"multiSeatInfo", {{"revokedSeatQuantity", 1}}}});
  EXPECT_EQ(MapApple("SUBSCRIBED", group).price_micros(), 4 * 9'990'000);
  for (const StoreEvent& refund : {MapApple("REFUND/SEATS", group), MapApple("REFUND_REVERSED", group),
                                   MapAppleReceipt(group).front()}) {
    EXPECT_EQ(refund.type(), StoreEvent::REFUND);
    EXPECT_EQ(refund.refunded_milli_percent(), 25'000);
    EXPECT_TRUE(refund.keep_access() && refund.keep_credits());
  }
  const json tiers = {{{"price", 4000}, {"quantity", 2}}, {{"price", 1000}, {"quantity", 2}}};
  EXPECT_EQ(MapApple("REFUND/SEATS", Patched(group, {{"multiSeatInfo", {{"priceTiers", tiers}}}}))
                .refunded_milli_percent(),
            10'000);
  const StoreEvent all = MapApple("REFUND", Patched(group, {{"revocationDate", Millis()}}));
  EXPECT_FALSE(all.has_refunded_milli_percent() || all.keep_access() || all.keep_credits());
}

}  // namespace
}  // namespace entitled::test
