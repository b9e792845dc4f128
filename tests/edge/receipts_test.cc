#include "tests/edge/ledger.h"

namespace entitled::test {
namespace {

using absl::StatusCode;

class ReceiptTest : public testing::Test {
 protected:
  json FromApple(const json& transaction, const std::string& account) const {
    return {{"account_id", account}, {"apple_signed_transaction", apple_.signer().Sign(transaction)}};
  }
  json FromPlay(const PlaySale& sale, const std::string& account) const {
    return {{"account_id", account},
            {"play_receipt", {{"package_name", play_.package_name()}, {"purchase_token", sale.token}}}};
  }
  v1::SubmitReceiptResponse Submit(const json& request) const { return Must(SubmitTo(edge_, request)); }

  MockApple apple_;
  MockPlay play_;
  const Flags flags_ =
      Join({apple_.WebhookFlags(), play_.Flags(), {"--sweep-interval=0", "--receipts-listen=127.0.0.1:0"}});
  const Edge edge_{flags_};
  const std::string player_ = UniqueId("player");
  const std::string thief_ = UniqueId("thief");
};

TEST_F(ReceiptTest, AnAppleReceiptAndItsWebhookGrantOnceInEitherOrder) {
  const json first = AppleConsumable(apple_.bundle_id(), {{"appAccountToken", nullptr}});
  const v1::SubmitReceiptResponse answer = Submit(FromApple(first, player_));
  EXPECT_EQ(answer.outcome(), v1::APPLIED);
  EXPECT_TRUE(answer.purchased() && answer.owned());
  EXPECT_EQ(answer.environment(), v1::PRODUCTION);
  EXPECT_EQ(answer.balances(0).available(), 100);
  EXPECT_EQ(Submit(FromApple(Patched(first, {{"signedDate", Millis(absl::Seconds(1))}}), player_)).outcome(),
            v1::DUPLICATE);
  EXPECT_EQ(edge_.Notify(apple_, AppleNotice("ONE_TIME_CHARGE", first)), 200);

  const json second = AppleConsumable(apple_.bundle_id(), {{"appAccountToken", nullptr}});
  EXPECT_EQ(edge_.Notify(apple_, AppleNotice("ONE_TIME_CHARGE", second)), 200);
  Submit(FromApple(second, player_));
  Submit(FromApple(Patched(second, {{"transactionId", "restored"}}), player_));
  EXPECT_THAT(GemEntries(player_), ElementsAre(100, 100));
}

TEST_F(ReceiptTest, APlayReceiptAndItsPushGrantOnceInEitherOrderAndLeadToAnAcknowledgement) {
  PlaySale gems = PlaySale::Product();
  gems.state.erase("obfuscatedExternalAccountId");
  PlaySale vip = PlaySale::Subscription();
  vip.state.erase("externalAccountIdentifiers");
  play_.Put(gems);
  play_.Put(vip);
  EXPECT_TRUE(Submit(FromPlay(gems, player_)).owned());
  EXPECT_EQ(edge_.Push(play_, gems.Changed(1)), 200);
  EXPECT_EQ(edge_.Push(play_, vip.Changed(4)), 200);
  EXPECT_TRUE(Submit(FromPlay(vip, player_)).owned());
  EXPECT_THAT(GemEntries(player_), ElementsAre(100, 30));
  EXPECT_TRUE(Eventually([&] { return play_.Acknowledged(gems) && play_.Acknowledged(vip); }));
}

TEST_F(ReceiptTest, AReceiptReplayedByAnotherPlayerGainsNothing) {
  const json unnamed = AppleConsumable(apple_.bundle_id(), {{"appAccountToken", nullptr}});
  Submit(FromApple(unnamed, player_));
  EXPECT_FALSE(Submit(FromApple(unnamed, thief_)).owned());
  const PlaySale named = PlaySale::Product();
  play_.Put(named);
  EXPECT_FALSE(Submit(FromPlay(named, thief_)).owned());
  EXPECT_THAT(GemEntries(thief_), IsEmpty());
  EXPECT_EQ(Gems(named.account), 100);
}

TEST_F(ReceiptTest, AReceiptUndoesNoRefundRevocationOrGracePeriod) {
  const auto replay_after = [&](const std::string& type, const json& patch, const json& renewal) {
    const json transaction = AppleSubscription(apple_.bundle_id(), patch);
    EXPECT_EQ(edge_.Notify(apple_, AppleNotice(type, transaction, renewal)), 200);
    Submit(FromApple(Patched(transaction, {{"signedDate", Millis(absl::Minutes(1))}}), Buyer(transaction)));
    return std::pair(AccessTo("vip", Buyer(transaction)), Gems(Buyer(transaction)));
  };
  EXPECT_THAT(replay_after("REFUND", {}, {}), testing::Pair(v1::Access::INACTIVE, 0));
  EXPECT_THAT(replay_after("REVOKE", {{"inAppOwnershipType", "FAMILY_SHARED"}}, {}),
              testing::Pair(v1::Access::INACTIVE, 0));
  EXPECT_THAT(replay_after("DID_FAIL_TO_RENEW/GRACE_PERIOD", {{"expiresDate", Millis(-Days(1))}},
                           {{"gracePeriodExpiresDate", Millis(Days(5))}}),
              testing::Pair(v1::Access::GRACE, 30));
}

TEST_F(ReceiptTest, APlayReceiptThatLagsBehindAVoidDoesNotLessenIt) {
  PlaySale gems = PlaySale::Product("gems_100", 3);
  gems.item()["productOfferDetails"]["refundableQuantity"] = 2;
  play_.Put(gems);
  EXPECT_EQ(Submit(FromPlay(gems, gems.account)).balances(0).available(), 200);
  EXPECT_EQ(edge_.Push(play_, gems.Voided()), 200);
  gems.item()["productOfferDetails"]["refundableQuantity"] = 1;
  play_.Put(gems);
  EXPECT_EQ(Submit(FromPlay(gems, gems.account)).balances(0).available(), 0);
}

TEST_F(ReceiptTest, APendingPurchaseGoesToItsClaimantOnceItIsPaid) {
  PlaySale paid = PlaySale::Product();
  paid.state.erase("obfuscatedExternalAccountId");
  PlaySale pending = paid;
  pending.state["purchaseStateContext"]["purchaseState"] = "PENDING";
  play_.Put(pending);
  EXPECT_FALSE(Submit(FromPlay(pending, player_)).purchased());
  EXPECT_EQ(Gems(player_), 0);
  play_.Put(paid);
  EXPECT_EQ(edge_.Push(play_, paid.Changed(1)), 200);
  EXPECT_EQ(Gems(player_), 100);
}

TEST_F(ReceiptTest, ABadReceiptIsInvalidAndAnAbsentStoreUnavailable) {
  const json gems = AppleConsumable(apple_.bundle_id());
  const json unknown = FromPlay(PlaySale::Product(), player_);
  const std::vector<std::pair<json, std::string>> refusals = {
      {{{"account_id", player_}, {"apple_signed_transaction", AppleSigner().Sign(gems)}}, "NOT_AUTHENTIC"},
      {FromApple(AppleConsumable("com.other"), player_), "WRONG_APP"},
      {FromApple(gems, ""), "account_id"},
      {{{"account_id", player_}}, "either"},
      {unknown, "NOT_AUTHENTIC"},
      {Patched(unknown, {{"play_receipt", {{"purchase_token", "../../voidedpurchases?startTime=1"}}}}),
       "NOT_AUTHENTIC"},
      {Patched(unknown, {{"play_receipt", {{"package_name", "com.other"}}}}), "WRONG_APP"}};
  for (const auto& [request, text] : refusals) {
    EXPECT_THAT(SubmitTo(edge_, request), FailsWith(StatusCode::kInvalidArgument, text));
  }
  play_.FailOnce("product", {});
  EXPECT_THAT(SubmitTo(edge_, unknown), FailsWith(StatusCode::kUnavailable));
}

TEST_F(ReceiptTest, AnAppleReceiptWhoseCertificateHasExpiredIsSignedAgainOrExplained) {
  AppleChainSpec spec;
  spec.leaf.not_after = absl::Now() - Days(5);
  const AppleSigner retired(spec, &apple_.signer());
  const json gems =
      AppleConsumable(apple_.bundle_id(), {{"appAccountToken", nullptr}, {"signedDate", Millis(-Days(10))}});
  const auto receipt = [&](const json& patch) {
    return json{{"account_id", player_}, {"apple_signed_transaction", retired.Sign(Patched(gems, patch))}};
  };
  const Edge with_key(Join({apple_.Flags(), {"--sweep-interval=0", "--receipts-listen=127.0.0.1:0"}}));
  for (const Edge* edge : {&edge_, &with_key}) {
    EXPECT_THAT(SubmitTo(*edge, receipt({})), FailsWith(StatusCode::kFailedPrecondition, "RECEIPT_EXPIRED"));
    EXPECT_THAT(SubmitTo(*edge, receipt({{"signedDate", Millis()}})),
                FailsWith(StatusCode::kInvalidArgument, "NOT_AUTHENTIC"));
  }
  apple_.Put(gems);
  apple_.FailOnce("transaction", {});
  EXPECT_THAT(SubmitTo(with_key, receipt({})), FailsWith(StatusCode::kUnavailable));
  // Only what Apple says now counts.
  EXPECT_TRUE(Must(SubmitTo(with_key, receipt({{"quantity", 9}}))).owned());
  EXPECT_THAT(GemEntries(player_), ElementsAre(100));
}

TEST_F(ReceiptTest, UnderMutualTlsOnlyAGameServerMaySubmitAndAnEdgeWithoutItsRoleAnswers503) {
  const TempFolder certs;
  MustRun({SourcePath("scripts/dev-certs"), certs.path(), "server", "edge", "game-server", "support"});
  const auto files = [&](const std::string& name) {
    return TlsFiles{certs.Path("ca.pem"), certs.Path(name + ".pem"), certs.Path(name + ".key")};
  };
  const auto flags = [&](const std::string& name) {
    const TlsFiles tls = files(name);
    return Flags{"--tls-ca",  tls.ca,  "--tls-cert", tls.cert,
                 "--tls-key", tls.key, "--policy",   certs.Path("policy.json")};
  };
  const Server server({.flags = flags("server"), .client = {.tls = files("game-server")}});
  const Edge edge(Join({flags_, flags("edge")}), server.address());
  const json gems = AppleConsumable(apple_.bundle_id());
  const json request = FromApple(gems, Buyer(gems));
  EXPECT_THAT(SubmitTo(edge, request), FailsWith(StatusCode::kUnavailable));
  EXPECT_THAT(SubmitTo(edge, request, files("support")), FailsWith(StatusCode::kPermissionDenied, "SPEND"));
  EXPECT_EQ(NetBalance(server.client(), Buyer(gems)), 0);
  EXPECT_THAT(SubmitTo(edge, request, files("game-server")), IsOk());
  EXPECT_EQ(NetBalance(server.client(), Buyer(gems)), 100);

  const json charge = AppleNotice("ONE_TIME_CHARGE", gems);
  EXPECT_EQ(Edge(Join({flags_, flags("support")}), server.address()).Notify(apple_, charge), 503);
  EXPECT_EQ(edge.Notify(apple_, charge), 200);
}

}  // namespace
}  // namespace entitled::test
