#include <atomic>

#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

// Ann buys, and Bob is a creator with 30%.
class Payouts : public ApiTest {
 public:
  Event Sale(int64_t micros, const char* currency = "USD") const {
    return ann.Purchase(product).With("price_micros: $0 price_currency: '$1'", micros, currency);
  }
  absl::StatusOr<v1::RecordPayoutResponse> Pay(int64_t micros, const std::string& request_id = "") const {
    return client.RecordPayout(
        bob.Says("currency: 'usd' amount_micros: $0 request_id: '$1'", micros, request_id));
  }
  static auto IsOwed(int64_t micros) { return Has("earnings {currency: 'USD' owed_micros: $0}", micros); }

  const std::string product = AddProduct(Fields("creator_shares {$0 basis_points: 3000}", bob.Says().text()));
};

TEST_F(Payouts, SharesRoundDownAndStayInTheirOwnCurrency) {
  Deliver({Sale(999), Sale(999, "usd").With("quantity: 5"), Sale(1'000'000'000'000'000, "EUR"),
           Sale(5000).With("access_only: true"), Sale(5000).With("environment: SANDBOX"),
           Sale(5000).Without("account_id")});
  EXPECT_THAT(bob.Earnings(), Has("earnings {currency: 'EUR' owed_micros: 300000000000000} "
                                  "earnings {currency: 'USD' owed_micros: 598 earned_micros: 598 "
                                  "reversed_micros: 0 paid_micros: 0}"));
}

TEST_F(Payouts, EachCreatorHasAShareEvenOneWhoIsTheBuyer) {
  const Event sale = Sale(1000).With(
      "product_id: '$0'",
      AddProduct(Fields("creator_shares {$0 basis_points: 2500} creator_shares {$1 basis_points: 7500}",
                        ann.Says().text(), bob.Says().text())));
  Deliver(sale);
  EXPECT_THAT(ann.Earnings(), IsOwed(250));
  EXPECT_THAT(bob.Earnings(), IsOwed(750));
}

TEST_F(Payouts, APriceThatComesLateIsEarnedThenAndOutlivesSnapshotsWithoutOne) {
  const Event sale = Sale(1000);
  const Event unpriced = sale.Without("price_micros").Without("price_currency");
  Deliver(unpriced.Again().On(-1));
  EXPECT_THAT(bob.Earnings().earnings(), IsEmpty());
  Deliver({sale.On(-3), unpriced.Again()});
  EXPECT_THAT(bob.Earnings(), IsOwed(300));
  Deliver(sale.Again().On(-2).With("price_currency: 'EUR'"));
  EXPECT_THAT(bob.Earnings(), Has("earnings {currency: 'EUR' owed_micros: 300} earnings {owed_micros: 0}"));
}

TEST_F(Payouts, ARefundAndItsReversalEachActOnce) {
  const Event sale = Sale(1010);
  const Event refund = sale.Refund().With("refunded_milli_percent: 50000");
  Deliver({sale, refund, refund.Again()});
  EXPECT_THAT(bob.Earnings(), Has("earnings {earned_micros: 303 reversed_micros: 152 owed_micros: 151}"));
  Deliver({sale.Reversal(), sale.Reversal()});
  Player(client).Receive(sale);
  Must(Pay(3));
  EXPECT_THAT(
      ALL_PAGES(client, ListEarningEntries, entries, bob.Says("page_size: 3")),
      ElementsAre(Has("number: 1 kind: EARNED delta_micros: 303 transaction {$0}", sale.PurchaseKey()),
                  Has("number: 2 kind: REVERSED owed_after_micros: 151 cause {$0}", refund.Key()),
                  Has("number: 3 kind: RESTORED delta_micros: 152"),
                  Has("number: 4 kind: PAID owed_after_micros: 300")));
}

TEST_F(Payouts, APayoutActsOnceAndNeverExceedsWhatIsOwed) {
  Deliver(Sale(1000));
  EXPECT_THAT(Pay(301, "too much"), FailsWith(StatusCode::kFailedPrecondition));
  EXPECT_THAT(Pay(0), IsRefusedFor("amount_micros"));
  EXPECT_THAT(Pay(200, "r"), IsOwed(100));
  Deliver(Sale(1000));
  EXPECT_THAT(Pay(200, "r"), IsOwed(100));
  EXPECT_THAT(Pay(201, "r"), FailsWith(StatusCode::kAlreadyExists));
  EXPECT_THAT(Pay(301, "too much"), FailsWith(StatusCode::kFailedPrecondition));
  std::atomic<int> paid = 0;
  InParallel(6, [&](int) { paid += Pay(150).ok() ? 1 : 0; });
  EXPECT_EQ(paid, 2);
}

TEST_F(Payouts, ARefundAfterAPayoutIsRepaidByLaterEarnings) {
  const Event sale = Sale(1000);
  Deliver(sale);
  Must(Pay(300));
  Deliver(sale.Refund());
  EXPECT_THAT(bob.Earnings(),
              Has("earnings {owed_micros: -300 earned_micros: 300 reversed_micros: 300 paid_micros: 300}"));
  EXPECT_THAT(Pay(1), FailsWith(StatusCode::kFailedPrecondition));
  Deliver(Sale(1500));
  EXPECT_THAT(bob.Earnings(), IsOwed(150));
}

}  // namespace
}  // namespace entitled::test
