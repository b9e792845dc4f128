#include "absl/strings/ascii.h"
#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class Links : public ApiTest {
 public:
  absl::StatusOr<v1::LinkAccountResponse> Link(const Player& player, const std::string& store_token) const {
    return client.LinkAccount(player.Says("store_token: '$0'", store_token));
  }

  const Player token{client, UniqueId("token")};
};

TEST_F(Links, AnAccountsOwnTokenIsAUuidThatNeverChangesAndHoldsInBothEnvironments) {
  const std::string own = Must(client.LinkAccount(ann.Says())).store_token();
  EXPECT_THAT(own,
              testing::MatchesRegex("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"));
  EXPECT_EQ(Must(Replica().client().LinkAccount(ann.Says("environment: SANDBOX"))).store_token(), own);
  EXPECT_NE(Must(client.LinkAccount(bob.Says())).store_token(), own);

  const Event purchase = Player(client, own).Purchase();
  Deliver({purchase, purchase.Again().With("environment: SANDBOX")});
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_EQ(NetBalance(client, ann.id(), "gem", v1::SANDBOX), 100);
}

TEST_F(Links, CallersThatAskAtOnceGetOneToken) {
  std::vector<std::string> tokens(8);
  InParallel(8, [&](int i) {
    tokens[static_cast<size_t>(i)] =
        Must((i % 2 == 0 ? client : Replica().client()).LinkAccount(ann.Says())).store_token();
  });
  EXPECT_THAT(tokens, testing::Each(tokens[0]));
}

TEST_F(Links, PurchasesThatNamedTheTokenEarlierMoveToTheAccount) {
  const Event gems = token.Buy();
  Deliver({token.Purchase("vip_basic").Period(-1, 29), token.Purchase().With("environment: SANDBOX")});
  Must(Link(ann, token.id()));
  Must(Link(ann, token.id()));
  token.Buy();
  EXPECT_EQ(ann.Holds(), Paid(230));
  EXPECT_EQ(NetBalance(client, ann.id(), "gem", v1::SANDBOX), 100);
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(29));
  EXPECT_THAT(ann.Entries()[0], Has("kind: MERGE delta: 130 cause {reason: 'a store token was linked'}"));
  Deliver(gems.Refund());
  EXPECT_EQ(ann.Holds(), Paid(130));
  EXPECT_EQ(token.Holds(), Wallet());
}

TEST_F(Links, AUuidInUpperCaseAlsoCatchesApplesLowerCase) {
  const std::string upper = "6F1E2D3C-AAAA-4BBB-8CCC-0123456789AB";
  Must(Link(ann, upper));
  Player(client, upper).Buy();
  Player(client, absl::AsciiStrToLower(upper)).Buy();
  EXPECT_EQ(ann.Holds(), Paid(200));
}

TEST_F(Links, ATokenThatIsLinkedElsewhereOrHasActedIsRefused) {
  Must(Link(ann, token.id()));
  EXPECT_THAT(Link(bob, token.id()), FailsWith(StatusCode::kFailedPrecondition, "TOKEN_LINKED"));
  EXPECT_THAT(Link(bob, ann.id()), FailsWith(StatusCode::kFailedPrecondition, "TOKEN_IS_ACCOUNT"));
  EXPECT_THAT(Link(token, "other"), FailsWith(StatusCode::kFailedPrecondition, "ACCOUNT_MERGED"));

  const Player spender(client);
  spender.Buy();
  spender.Spend(1);
  const Player claimant(client);
  Must(Claim(claimant, {claimant.Purchase().Without("account_id")}));
  const Player tester(client);
  Must(client.Grant(tester.Says("environment: SANDBOX amounts {currency: 'gem' amount: 1}")));
  for (const Player* player : {&spender, &claimant, &tester})
    EXPECT_THAT(Link(bob, player->id()), FailsWith(StatusCode::kFailedPrecondition, "TOKEN_IS_ACCOUNT"));
  EXPECT_EQ(bob.Holds(), Wallet());
  EXPECT_THAT(Link(bob, bob.id()), IsOk());
}

TEST_F(Links, AGuestsTokenFollowsItIntoAMerge) {
  Must(Link(bob, token.id()));
  Must(ann.Absorb(bob));
  token.Buy();
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_THAT(Link(ann, token.id()), IsOk());
}

TEST_F(Links, ErasureFreesTheTokenAndOnlyWhatWasPaidSinceGoesToItsNextAccount) {
  Must(Link(ann, token.id()));
  const Event before = token.Purchase().With("start_time $0 raw_payload: 'x'", DayText(-2));
  Deliver(before);
  ann.Erase();
  EXPECT_THAT(Must(client.GetEvent(Fields(before.Key()))).record().event(),
              Has("account_id: '' raw_payload: ''"));
  EXPECT_EQ(Deliver(token.Purchase("gems_5").With("start_time $0", DayText(0))), v1::PARKED);

  Must(Link(bob, token.id()));
  Deliver(before.Again().With("start_time $0", DayText(-3)));
  EXPECT_EQ(bob.Holds(), Paid(5));
}

}  // namespace
}  // namespace entitled::test
