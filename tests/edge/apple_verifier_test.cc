#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "edge/apple/verifier.h"
#include "tests/edge/ledger.h"

namespace entitled::test {
namespace {

using absl::StatusCode;
using edge::ValidAt;

class AppleVerifierTest : public testing::Test {
 protected:
  edge::AppleVerifier VerifierOf(const AppleSigner& signer) {
    return {
        Must(edge::ParseRoots(signer.root.der())),
        {{"com.example", kAppAppleId}, {"com.example.second", 5678}},
        [this, &signer](const std::string& url, const std::string& request) -> absl::StatusOr<std::string> {
          asked_.push_back(url);
          RETURN_IF_ERROR(responder_status_);
          return AnswerOcsp(signer, request, answer_);
        }};
  }

  absl::Status Verify(const AppleSigner& signer, const json& notification, ValidAt valid_at = ValidAt::kNow) {
    return VerifierOf(signer).VerifyNotification(signer.SignNotification(notification), valid_at).status();
  }

  json With(const json& data_patch) const { return Patched(notification_, {{"data", data_patch}}); }

  const AppleSigner signer_;
  const AppleSigner revocable_{AppleChainSpec().NameResponder("http://responder.invalid/")};
  const json notification_ = AppleNotice("SUBSCRIBED", AppleSubscription("com.example"));
  std::vector<std::string> asked_;
  absl::Status responder_status_;
  OcspAnswer answer_;
};

TEST_F(AppleVerifierTest, AGoodNotificationGivesItsNestedPayloadsWithoutAskingAResponder) {
  const auto verified =
      Must(VerifierOf(signer_).VerifyNotification(signer_.SignNotification(notification_), ValidAt::kNow));
  EXPECT_EQ(verified.environment, v1::PRODUCTION);
  EXPECT_EQ(verified.transaction["productId"].text(), "vip_monthly");
  EXPECT_EQ(verified.renewal["autoRenewStatus"].integer(), 1);
  EXPECT_THAT(asked_, IsEmpty());
}

TEST_F(AppleVerifierTest, AChainThatBringsItsOwnRootIsRefused) {
  const AppleSigner forger;
  EXPECT_THAT(VerifierOf(signer_).VerifyNotification(forger.SignNotification(notification_), ValidAt::kNow),
              FailsWith(StatusCode::kUnauthenticated, "--apple-root-ca"));
}

TEST_F(AppleVerifierTest, TheThirdCertificateIsIgnoredButMustBeThere) {
  AppleSigner signer;
  signer.header["x5c"][2] = "anything";
  EXPECT_THAT(Verify(signer, notification_), IsOk());
  signer.header["x5c"].erase(2);
  EXPECT_THAT(Verify(signer, notification_), FailsWith(StatusCode::kUnauthenticated, "three"));
}

TEST_F(AppleVerifierTest, OtherCertificatesUnderTheRootAreRefused) {
  std::vector<AppleChainSpec> specs(3);
  specs[0].leaf.extensions.erase(kAppleLeafMark);
  specs[1].intermediate.extensions.erase(kAppleIntermediateMark);
  specs[2].intermediate.extensions["basicConstraints"] = "CA:FALSE";
  for (const AppleChainSpec& spec : specs) {
    EXPECT_THAT(Verify(AppleSigner(spec), notification_), FailsWith(StatusCode::kUnauthenticated));
  }
}

TEST_F(AppleVerifierTest, ALeafStraightUnderTheRootIsRefused) {
  AppleSigner signer;
  signer.leaf = Identity::Issue(AppleChainSpec().leaf, &signer.root);
  signer.header["x5c"][0] = absl::Base64Escape(signer.leaf.der());
  EXPECT_THAT(Verify(signer, notification_), FailsWith(StatusCode::kUnauthenticated));
}

TEST_F(AppleVerifierTest, OnlyEs256IsAccepted) {
  for (const char* algorithm : {"none", "HS256", "ES384", "es256"}) {
    AppleSigner signer;
    signer.header["alg"] = algorithm;
    EXPECT_THAT(Verify(signer, notification_), FailsWith(StatusCode::kUnauthenticated, "ES256"));
  }
}

TEST_F(AppleVerifierTest, ACachedChainStillChecksEverySignature) {
  edge::AppleVerifier verifier = VerifierOf(signer_);
  const std::string good = signer_.SignNotification(notification_);
  ASSERT_THAT(verifier.VerifyNotification(good, ValidAt::kNow), IsOk());
  const std::string unsigned_text = good.substr(0, good.rfind('.') + 1);
  for (const std::string& bad : {SignJws(signer_.header, notification_, NewEcKey()), unsigned_text,
                                 unsigned_text + absl::WebSafeBase64Escape(std::string(64, '\0')),
                                 good + ".x", std::string("a.b.c"), std::string()}) {
    EXPECT_THAT(verifier.VerifyNotification(bad, ValidAt::kNow), FailsWith(StatusCode::kUnauthenticated));
  }
}

TEST_F(AppleVerifierTest, NestedPayloadsAreVerifiedOnTheirOwn) {
  const AppleSigner forger;
  for (const char* field : {"signedTransactionInfo", "signedRenewalInfo"}) {
    EXPECT_THAT(Verify(signer_, With({{field, forger.Sign(notification_["data"][field])}})),
                FailsWith(StatusCode::kUnauthenticated));
    EXPECT_THAT(Verify(signer_, With({{field, {{"environment", "Sandbox"}}}})),
                FailsWith(StatusCode::kPermissionDenied));
  }
  EXPECT_THAT(Verify(signer_, With({{"signedTransactionInfo", {{"bundleId", "com.example.second"}}}})),
              FailsWith(StatusCode::kPermissionDenied));
}

TEST_F(AppleVerifierTest, TheAppMustBeOursAndItsIdCountsOnlyInProduction) {
  EXPECT_THAT(Verify(signer_, AppleNotice("TEST", AppleConsumable("com.other"))),
              FailsWith(StatusCode::kPermissionDenied));
  EXPECT_THAT(Verify(signer_, With({{"appAppleId", 5678}})), FailsWith(StatusCode::kPermissionDenied));
  EXPECT_THAT(Verify(signer_, With({{"appAppleId", nullptr}})), FailsWith(StatusCode::kPermissionDenied));
  EXPECT_THAT(Verify(signer_, AppleNotice("TEST", AppleConsumable("com.example.second",
                                                                  {{"environment", "Sandbox"}}))),
              IsOk());
}

TEST_F(AppleVerifierTest, EnvironmentsThatAppleDoesNotSignAreRefused) {
  for (const char* environment : {"Xcode", "LocalTesting", ""}) {
    const json transaction = AppleConsumable("com.example", {{"environment", environment}});
    EXPECT_THAT(Verify(signer_, AppleNotice("ONE_TIME_CHARGE", transaction)),
                FailsWith(StatusCode::kPermissionDenied));
    EXPECT_THAT(VerifierOf(signer_).VerifyTransaction(signer_.Sign(transaction), ValidAt::kNow),
                FailsWith(StatusCode::kPermissionDenied));
  }
}

TEST_F(AppleVerifierTest, TheAppIsFoundInBodiesOtherThanData) {
  const json app = {{"bundleId", "com.example"}, {"appAppleId", kAppAppleId}};
  const auto environment_of = [&](const json& payload) {
    return Must(VerifierOf(signer_).VerifyNotification(signer_.Sign(payload), ValidAt::kNow)).environment;
  };
  for (const char* body : {"summary", "appData", "unclaimInfo", "somethingNew"}) {
    EXPECT_EQ(environment_of({{body, Patched(app, {{"environment", "Sandbox"}})}}), v1::SANDBOX);
  }
  EXPECT_EQ(environment_of({{"externalPurchaseToken", Patched(app, {{"externalPurchaseId", "SANDBOX_1"}})}}),
            v1::SANDBOX);
  EXPECT_EQ(environment_of({{"externalPurchaseToken", Patched(app, {{"externalPurchaseId", "b215"}})}}),
            v1::PRODUCTION);
}

TEST_F(AppleVerifierTest, AnExpiredLeafServesHistoryFromItsTimeButNoWebhook) {
  AppleChainSpec spec = AppleChainSpec().NameResponder("http://responder.invalid/");
  spec.leaf.not_after = absl::Now() - Days(10);
  const AppleSigner signer(spec);
  const json then = {{"signedDate", Millis(-Days(20))}};
  const json old = Patched(AppleNotice("ONE_TIME_CHARGE", AppleConsumable("com.example", then)), then);
  EXPECT_THAT(Verify(signer, old, ValidAt::kSignedDate), IsOk());
  EXPECT_THAT(Verify(signer, old), FailsWith(StatusCode::kUnauthenticated, "out of date"));
  EXPECT_THAT(Verify(signer, notification_, ValidAt::kSignedDate),
              FailsWith(StatusCode::kUnauthenticated, "out of date"));
}

TEST_F(AppleVerifierTest, EveryCertificateMustBeInDate) {
  std::vector<AppleChainSpec> specs(3);
  specs[0].root.not_after = specs[1].intermediate.not_after = absl::Now() - Days(1);
  specs[2].leaf.not_before = absl::Now() + Days(1);
  for (const AppleChainSpec& spec : specs) {
    EXPECT_THAT(Verify(AppleSigner(spec), notification_),
                FailsWith(StatusCode::kUnauthenticated, "out of date"));
  }
}

TEST_F(AppleVerifierTest, ResponderIsAskedOnceForEachCertificateAndAgainAfterAFailure) {
  edge::AppleVerifier verifier = VerifierOf(revocable_);
  const std::string jws = revocable_.SignNotification(notification_);
  responder_status_ = absl::UnavailableError("away");
  EXPECT_THAT(verifier.VerifyNotification(jws, ValidAt::kNow), FailsWith(StatusCode::kUnavailable));
  responder_status_ = absl::OkStatus();
  asked_.clear();
  for (int i = 0; i < 3; ++i) EXPECT_THAT(verifier.VerifyNotification(jws, ValidAt::kNow), IsOk());
  EXPECT_THAT(asked_, ElementsAre("http://responder.invalid/", "http://responder.invalid/"));
}

TEST_F(AppleVerifierTest, AForgeryUnderTheRealChainAsksNoResponder) {
  EXPECT_THAT(VerifierOf(revocable_)
                  .VerifySignature(SignJws(revocable_.header, notification_, NewEcKey()), ValidAt::kNow),
              FailsWith(StatusCode::kUnauthenticated));
  EXPECT_THAT(asked_, IsEmpty());
}

TEST_F(AppleVerifierTest, ARevokedOrUnknownCertificateIsRefused) {
  for (const OcspAnswer& answer : {OcspAnswer{.leaf_status = V_OCSP_CERTSTATUS_REVOKED},
                                   OcspAnswer{.intermediate_status = V_OCSP_CERTSTATUS_REVOKED},
                                   OcspAnswer{.leaf_status = V_OCSP_CERTSTATUS_UNKNOWN}}) {
    answer_ = answer;
    EXPECT_THAT(Verify(revocable_, notification_), FailsWith(StatusCode::kUnauthenticated, "revoked"));
  }
}

TEST_F(AppleVerifierTest, AStaleOrForeignOcspAnswerSettlesNothing) {
  for (const OcspAnswer& answer :
       {OcspAnswer{.next_update = absl::Now() - Days(1)}, OcspAnswer{.responder = &signer_.root},
        OcspAnswer{.responder = &revocable_.leaf}}) {
    answer_ = answer;
    EXPECT_THAT(Verify(revocable_, notification_), FailsWith(StatusCode::kUnavailable, "OCSP"));
  }
}

TEST_F(AppleVerifierTest, RootsAreReadAsDerOrAsPemHoweverItWasSaved) {
  const std::string bundle = revocable_.root.pem() + "\n" + signer_.root.pem();
  for (const std::string& file : {signer_.root.der(), bundle, "\xEF\xBB\xBF" + signer_.root.pem(),
                                  absl::StrReplaceAll("Apple's root\n" + bundle, {{"\n", "\r\n"}})}) {
    edge::AppleVerifier verifier(Must(edge::ParseRoots(file)), {}, nullptr);
    EXPECT_THAT(verifier.VerifySignature(signer_.Sign(notification_), ValidAt::kNow), IsOk());
  }
  EXPECT_THAT(edge::ParseRoots("<html>"), FailsWith(StatusCode::kInvalidArgument));
  EXPECT_THAT(edge::ParseRoots(""), FailsWith(StatusCode::kInvalidArgument));
}

}  // namespace
}  // namespace entitled::test
