#include "common/proto_time.h"
#include "edge/apple/mapping.h"
#include "tests/edge/ledger.h"

namespace entitled::test {
namespace {

using v1::StoreEvent;

StoreEvent MapApple(const std::string& type, const json& transaction, const json& renewal = {}) {
  const edge::Json payload = Must(edge::Json::Parse(AppleNotice(type, transaction, renewal).dump(), "it"));
  const edge::Json data = payload["data"];
  return Must(edge::MapAppleNotification({"app", edge::AppleEnvironment(data), payload,
                                          data["signedTransactionInfo"], data["signedRenewalInfo"]}));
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

}  // namespace
}  // namespace entitled::test
