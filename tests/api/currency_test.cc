#include <atomic>

#include "common/limits.h"
#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

class Currency : public ApiTest {
 public:
  Event BuyOn(double day, const std::string& product_id = "gems_100") const {
    Event purchase = ann.Purchase(product_id).With("start_time $0", DayText(day));
    Deliver(purchase);
    return purchase;
  }
  std::string LotOf(const Event& purchase) const { return Lookup(purchase).transactions(0).lot_id(); }
};

TEST_F(Currency, AnUnknownAccountHasExplicitZerosInTheCatalogsOrder) {
  const auto zero = [](const char* id) {
    return Has("currency: '$0' available: 0 debt: 0 paid: 0 free: 0", id);
  };
  EXPECT_THAT(Must(client.GetBalances(ann.Says())).balances(),
              ElementsAre(zero("gem"), zero("gold"), zero("token"), zero("crystal")));
}

TEST_F(Currency, BalancesComeInTheOrderAskedEvenWithRepeats) {
  ann.Buy();
  const auto response =
      Must(client.BatchGetBalances(Fields("account_ids: ['$0', '$1', '$0']", ann.id(), bob.id())));
  ASSERT_THAT(response.accounts(),
              ElementsAre(Has(ann.Says().text()), Has(bob.Says().text()), Has(ann.Says().text())));
  EXPECT_THAT(response.accounts(1).balances(0), Has("available: 0"));
  EXPECT_THAT(response.accounts(2).balances(0), Has("available: 100"));
}

TEST_F(Currency, EveryReplicaReadsWhatWasJustAcknowledged) {
  for (int64_t total = 1; total <= 30; ++total) {
    ann.Grant(1);
    EXPECT_EQ(NetBalance(Replica().client(), ann.id()), total);
  }
}

TEST_F(Currency, ASpendDrawsFreeLotsThenTheOldestPaidAndRecordsThem) {
  const Event newer = BuyOn(-2);
  const Event older = BuyOn(-5);
  ann.Grant(20);
  Must(client.Spend(ann.Says("request_id: 'r' reason: 'sword' amounts {currency: 'gem' amount: 150}")));
  EXPECT_EQ(ann.Holds(), Paid(70));
  EXPECT_THAT(ann.Entries().back(),
              Has("kind: SPEND delta: -150 balance_after: 70 cause {request_id: 'r' reason: 'sword'} draws "
                  "{amount: 20} "
                  "draws {paid: true amount: 100 lot_id: '$0'} draws {paid: true amount: 30 lot_id: '$1'}",
                  LotOf(older), LotOf(newer)));
}

TEST_F(Currency, ACurrencyMaySpendPaidLotsFirst) {
  ann.Grant(20, "crystal");
  ann.Buy("crystals_100");
  ann.Spend(90, "crystal");
  EXPECT_EQ(ann.Holds("crystal"), (Wallet{.paid = 10, .free = 20}));
}

TEST_F(Currency, ASpendOrRefundReachesAcrossHundredsOfLots) {
  const Event big = ann.Purchase().With("quantity: 10");
  Deliver(big);
  std::vector<Event> small;
  while (small.size() < 500) small.push_back(ann.Purchase("gems_5"));
  Must(DeliverBatch(small));
  const std::string spend = ann.Spend(2201);
  Deliver(big.Refund());
  EXPECT_EQ(ann.Holds(), Paid(299));
  Must(ann.Reverse(spend));
  EXPECT_EQ(ann.Holds(), Paid(2500));
}

TEST_F(Currency, ASpendOfSeveralCurrenciesIsAllOrNothing) {
  ann.Buy("bundle");
  EXPECT_THAT(
      client.Spend(ann.Says("amounts {currency: 'gem' amount: 1} amounts {currency: 'gold' amount: 501}")),
      FailsWith(StatusCode::kFailedPrecondition, "gold"));
  EXPECT_EQ(ann.Holds(), Paid(50));
  Must(client.Spend(ann.Says("amounts {currency: 'gem' amount: 1} amounts {currency: 'gold' amount: 500}")));
  EXPECT_EQ(ann.Holds("gold"), Wallet());
}

TEST_F(Currency, ARepeatGetsTheFirstAnswerWhateverTheOrderOfItsAmounts) {
  ann.Buy("bundle");
  const std::string gem = "amounts {currency: 'gem' amount: 10}";
  const std::string gold = "amounts {currency: 'gold' amount: 10}";
  const auto first = Must(client.Spend(ann.Says("request_id: 'r' $0 $1", gem, gold)));
  ann.Buy();
  EXPECT_THAT(Replica().client().Spend(ann.Says("request_id: 'r' environment: PRODUCTION $0 $1", gold, gem)),
              Has(first.ShortDebugString()));
  EXPECT_EQ(ann.Holds(), Paid(140));
}

TEST_F(Currency, ARefusedSpendStaysRefusedAfterATopUp) {
  const auto spend = AmountRequest<v1::SpendRequest>(ann.id(), 10);
  const absl::Status refusal = client.Spend(spend).status();
  EXPECT_THAT(refusal, FailsWith(StatusCode::kFailedPrecondition));
  ann.Buy();
  EXPECT_EQ(client.Spend(spend).status(), refusal);
  EXPECT_EQ(ann.Holds(), Paid(100));
}

TEST_F(Currency, ARequestIdIsUniqueToItsAccountAndEnvironment) {
  const std::string five = "request_id: 'r' amounts {currency: 'gem' amount: 5}";
  Must(client.Grant(ann.Says(five)));
  EXPECT_THAT(client.Grant(ann.Says("request_id: 'r' amounts {currency: 'gem' amount: 6}")),
              FailsWith(StatusCode::kAlreadyExists));
  EXPECT_THAT(client.Spend(ann.Says(five)), FailsWith(StatusCode::kAlreadyExists));
  Must(client.Grant(bob.Says(five)));
  Must(client.Grant(ann.Says("environment: SANDBOX $0", five)));
  EXPECT_EQ(ann.Holds(), Free(5));
  EXPECT_EQ(bob.Holds(), Free(5));
  EXPECT_EQ(NetBalance(client, ann.id(), "gem", v1::SANDBOX), 5);
}

TEST_F(Currency, RacingSpendsNeverOverdraw) {
  ann.Buy();
  std::atomic<int> accepted = 0;
  InParallel(8, [&](int i) {
    for (int n = 0; n < 5; ++n) {
      const auto result =
          (i % 2 == 0 ? Primary() : Replica()).client().Spend(AmountRequest<v1::SpendRequest>(ann.id(), 7));
      EXPECT_THAT(result, testing::AnyOf(IsOk(), FailsWith(StatusCode::kFailedPrecondition)));
      accepted += result.ok() ? 1 : 0;
    }
  });
  EXPECT_EQ(accepted, 14);
  EXPECT_EQ(ann.Holds(), Paid(2));
}

TEST_F(Currency, ARefundTakesItsOwnLotThenOthersThenLeavesDebt) {
  const Event first = BuyOn(-5);
  const Event second = BuyOn(-2);
  ann.Spend(60);
  ann.Grant(25);
  Deliver(second.Refund());
  EXPECT_EQ(ann.Holds(), (Wallet{.paid = 40, .free = 25}));
  Deliver(first.Refund());
  EXPECT_EQ(ann.Holds(), Debt(35));
  EXPECT_THAT(client.Spend(AmountRequest<v1::SpendRequest>(ann.id(), 1)),
              FailsWith(StatusCode::kFailedPrecondition));
  Deliver(first.Reversal());
  EXPECT_EQ(ann.Holds(), (Wallet{.paid = 40, .free = 25}));
}

TEST_F(Currency, LaterCreditsRepayDebtFirst) {
  const Event purchase = ann.Buy();
  ann.Spend(100);
  Deliver(purchase.Refund());
  ann.Grant(30);
  EXPECT_EQ(ann.Holds(), Debt(70));
  ann.Buy();
  EXPECT_EQ(ann.Holds(), Paid(30));
  Deliver(purchase.Reversal());
  EXPECT_EQ(NetBalance(client, ann.id()), 130);
}

TEST_F(Currency, AWriteOffLeavesNoDebtAndAReversalGivesBackOnlyWhatWasTaken) {
  const Event purchase = ann.Buy("tokens_100");
  ann.Spend(70, "token");
  Deliver(purchase.Refund());
  EXPECT_EQ(ann.Holds("token"), Wallet());
  EXPECT_THAT(ann.Entries().back(), Has("delta: -30 balance_after: 0"));
  ann.Grant(5, "token");
  Deliver({purchase.Refund(), purchase.Again()});
  EXPECT_EQ(ann.Holds("token"), Free(5));
  Deliver(purchase.Reversal());
  EXPECT_EQ(ann.Holds("token"), (Wallet{.paid = 30, .free = 5}));
}

TEST_F(Currency, ForgivenDebtIsNotGivenAgainByAReversal) {
  const Event purchase = ann.Buy();
  ann.Spend(80);
  Deliver(purchase.Refund());
  EXPECT_THAT(client.ForgiveDebt(ann.Says("currency: 'gem'")), IsRefusedFor("reason"));
  EXPECT_THAT(client.ForgiveDebt(ann.Says("currency: 'gem' reason: 'x' amount: 81")),
              FailsWith(StatusCode::kFailedPrecondition));
  const Fields part = ann.Says("request_id: 'r' currency: 'gem' amount: 30 reason: 'goodwill'");
  Must(client.ForgiveDebt(part));
  Must(client.ForgiveDebt(part));
  EXPECT_THAT(ann.Entries().back(), Has("kind: DEBT_FORGIVEN balance_after: -50 cause {reason: 'goodwill'}"));
  Must(client.ForgiveDebt(ann.Says("currency: 'gem' reason: 'goodwill'")));
  EXPECT_EQ(ann.Holds(), Wallet());
  Deliver(purchase.Reversal());
  EXPECT_EQ(ann.Holds(), Paid(20));
}

TEST_F(Currency, ASpendIsReversedOnceIntoTheLotsItDrewOn) {
  ann.Buy();
  const std::string grant = ann.Grant(20);
  const std::string spend = ann.Spend(50);
  EXPECT_THAT(ann.Reverse(spend), IsOk());
  EXPECT_THAT(ann.Reverse(spend), FailsWith(StatusCode::kFailedPrecondition));
  EXPECT_THAT(ann.Reverse(grant), Not(IsOk()));
  EXPECT_THAT(bob.Reverse(spend), FailsWith(StatusCode::kNotFound));
  EXPECT_EQ(ann.Holds(), (Wallet{.paid = 100, .free = 20}));
}

TEST_F(Currency, ARefusedSpendCannotBeReversed) {
  const auto spend = AmountRequest<v1::SpendRequest>(ann.id(), 10);
  EXPECT_THAT(client.Spend(spend), Not(IsOk()));
  EXPECT_THAT(ann.Reverse(spend.request_id()), Not(IsOk()));
  EXPECT_EQ(ann.Holds(), Wallet());
}

TEST_F(Currency, ReversingASpendRevivesNothingThatWasRefunded) {
  for (const auto& [product, currency] : {std::pair("gems_100", "gem"), std::pair("tokens_100", "token")}) {
    const Event purchase = ann.Buy(product);
    const std::string spend = ann.Spend(60, currency);
    Deliver(purchase.Refund());
    Must(ann.Reverse(spend));
    EXPECT_EQ(ann.Holds(currency), Wallet()) << currency;
    Deliver(purchase.Reversal());
    EXPECT_EQ(ann.Holds(currency), Paid(100)) << currency;
  }
}

TEST_F(Currency, AnExchangeIsOneStepAndGivesFreeCurrency) {
  ann.Buy();
  const Fields exchange =
      ann.Says("request_id: 'r' product_id: 'gold_1000' quantity: 2 amounts {currency: 'gem' amount: 60}");
  Must(client.Exchange(exchange));
  Must(client.Exchange(exchange));
  EXPECT_THAT(client.Exchange(ann.Says("product_id: 'gold_1000' amounts {currency: 'gem' amount: 41}")),
              FailsWith(StatusCode::kFailedPrecondition));
  EXPECT_EQ(ann.Holds(), Paid(40));
  EXPECT_EQ(ann.Holds("gold"), Free(2000));
  ann.Spend(500, "gold");
  Must(ann.Reverse("r"));
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_EQ(ann.Holds("gold"), Debt(500));
}

TEST_F(Currency, AnExchangedPassJoinsTheQueueUntilItIsReversed) {
  ann.Grant(10);
  BuyOn(-3, "ten_day_pass");
  const std::string price = "amounts {currency: 'gem' amount: 5}";
  Must(client.Exchange(ann.Says("request_id: 'r' product_id: 'ten_day_pass' $0", price)));
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(17));
  Must(ann.Reverse("r"));
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(7));
  EXPECT_THAT(client.Exchange(ann.Says("product_id: 'vip_basic' $0", price)), IsRefusedFor("product_id"));
  EXPECT_THAT(client.Exchange(ann.Says("product_id: 'typo' $0", price)), IsRefusedFor("product_id"));
}

TEST_F(Currency, AnExchangeWithNoAmountsChargesTheCatalogsPrice) {
  const std::string product = AddProduct(Fields("price {currency: 'gold' amount: 30}"));
  ann.Grant(100, "gold");
  Must(client.Exchange(ann.Says("product_id: '$0' quantity: 3", product)));
  EXPECT_EQ(ann.Holds("gold"), Free(10));
  EXPECT_EQ(ann.Holds(), Free(300));
  EXPECT_THAT(client.Exchange(ann.Says("product_id: '$0' quantity: $1", product, limits::kAmount)),
              IsRefusedFor("quantity"));
  EXPECT_THAT(client.Exchange(ann.Says("product_id: 'gold_1000'")), IsRefusedFor("amounts"));
}

TEST_F(Currency, ANonConsumableIsNotSoldToAnAccountThatOwnsIt) {
  const Fields exchange = ann.Says("product_id: 'remove_ads' amounts {currency: 'gem' amount: 1}");
  ann.Grant(10);
  const Event bought = ann.Buy("remove_ads");
  EXPECT_THAT(client.Exchange(exchange), FailsWith(StatusCode::kFailedPrecondition, "ALREADY_OWNED"));
  Deliver(bought.Refund());
  EXPECT_THAT(client.Exchange(Fields("$0 quantity: 2", exchange.text())), IsRefusedFor("quantity"));
  Must(client.Exchange(exchange));
  EXPECT_THAT(client.Exchange(exchange), FailsWith(StatusCode::kFailedPrecondition, "ALREADY_OWNED"));
  EXPECT_EQ(ann.Holds(), Free(9));
}

TEST_F(Currency, PagesOfEntriesMissNothingInEitherDirection) {
  for (int i = 0; i < 5; ++i) ann.Grant(1);
  const auto number = [](int n) { return Has("number: $0 balance_after: $0", n); };
  EXPECT_THAT(ALL_PAGES(client, ListEntries, entries, ann.Says("page_size: 2")),
              ElementsAre(number(1), number(2), number(3), number(4), number(5)));
  const auto newest = Must(client.ListEntries(ann.Says("page_size: 3 newest_first: true")));
  EXPECT_THAT(newest.entries(), ElementsAre(number(5), number(4), number(3)));
  ann.Grant(1);
  const auto rest = Must(Replica().client().ListEntries(
      ann.Says("newest_first: true page_token: '$0'", newest.next_page_token())));
  EXPECT_THAT(rest.entries(), ElementsAre(number(2), number(1)));
  EXPECT_EQ(rest.next_page_token(), "");
}

}  // namespace
}  // namespace entitled::test
