#include "tests/edge/ledger.h"

// Whose purchase it is, when several accounts play under one Apple ID.
namespace entitled::test {
namespace {

class AppleOwnerTest : public testing::Test {
 protected:
  void Send(const std::string& type, const json& transaction) const {
    EXPECT_EQ(edge_.Notify(apple_, AppleNotice(type, transaction)), 200) << type;
  }

  v1::SubmitReceiptResponse Submit(const std::string& account, const json& transaction,
                                   bool take_over = false) const {
    return Must(SubmitTo(edge_, {{"account_id", account},
                                 {"apple_signed_transaction", apple_.signer().Sign(transaction)},
                                 {"take_over", take_over}}));
  }

  // Ann's subscription, which names no account.
  json Subscribe(absl::Duration start) const {
    const json period = AppleSubscription(apple_.bundle_id(), {{"appAccountToken", nullptr},
                                                               {"purchaseDate", Millis(start)},
                                                               {"originalPurchaseDate", Millis(start)},
                                                               {"expiresDate", Millis(start + Days(30))}});
    Send("SUBSCRIBED/INITIAL_BUY", period);
    EXPECT_TRUE(Submit(ann_, period).owned());
    return period;
  }

  MockApple apple_;
  const Edge edge_{
      Join({apple_.WebhookFlags(), {"--receipts-listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0"}})};
  const std::string ann_ = UniqueId("ann");
  const std::string bob_ = UniqueId("bob");
};

TEST_F(AppleOwnerTest, ALinkedTokenCreditsItsAccountInWhicheverCaseAppleWritesIt) {
  v1::LinkAccountRequest request;
  request.set_account_id(ann_);
  v1::LinkAccountResponse link;
  Must(Service().connection().Call(request, link));
  Send("ONE_TIME_CHARGE",
       AppleConsumable(apple_.bundle_id(), {{"appAccountToken", absl::AsciiStrToUpper(link.store_token())}}));
  EXPECT_EQ(Gems(ann_), 100);
}

TEST_F(AppleOwnerTest, WhoeverResubscribesGetsThatPaymentAndItsRenewals) {
  const json again = AppleLaterPeriod(Subscribe(-Days(100)), -Days(40), {{"transactionReason", "PURCHASE"}});
  Send("SUBSCRIBED/RESUBSCRIBE", again);
  EXPECT_TRUE(Submit(bob_, again).owned());
  Send("DID_RENEW", AppleLaterPeriod(again, -Days(10)));
  EXPECT_EQ(Gems(ann_), 30);
  EXPECT_EQ(Gems(bob_), 60);
  EXPECT_EQ(AccessTo("vip", ann_), v1::Access::INACTIVE);
  EXPECT_EQ(AccessTo("vip", bob_), v1::Access::ACTIVE);
}

TEST_F(AppleOwnerTest, ARenewalOrARestoreIsNoNewPaymentAndIsCountedAsAnothers) {
  const json first = Subscribe(-Days(40));
  const json renewal = AppleLaterPeriod(first, -Days(10));
  Send("DID_RENEW", renewal);
  for (const json& shown : {renewal, Patched(first, {{"transactionId", NewAppleId()}})}) {
    const v1::SubmitReceiptResponse answer = Submit(bob_, shown);
    EXPECT_TRUE(!answer.owned() && answer.owned_by_another());
  }
  EXPECT_EQ(Gems(ann_), 60);
  EXPECT_THAT(GemEntries(bob_), IsEmpty());
  EXPECT_THAT(
      httplib::Client("http://" + edge_.program().AwaitLine("metrics on ")).Get("/metrics").value().body,
      HasSubstr("receipts_of_other_accounts_total{environment=\"PRODUCTION\",store=\"apple\"} 2\n"));
}

TEST_F(AppleOwnerTest, TakingOverMovesAccessAndLaterRenewalsButNoCurrency) {
  const json first = Subscribe(-Days(29) - absl::Hours(12));
  const v1::SubmitReceiptResponse answer = Submit(bob_, first, /*take_over=*/true);
  EXPECT_TRUE(answer.owned() && !answer.owned_by_another());
  EXPECT_EQ(AccessTo("vip", ann_), v1::Access::INACTIVE);
  EXPECT_EQ(AccessTo("vip", bob_), v1::Access::ACTIVE);
  EXPECT_EQ(Gems(bob_), 0);
  Send("DID_RENEW", AppleLaterPeriod(first, absl::Hours(12)));
  EXPECT_EQ(Gems(ann_), 30);
  EXPECT_EQ(Gems(bob_), 30);
}

}  // namespace
}  // namespace entitled::test
