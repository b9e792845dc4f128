#include "absl/strings/escaping.h"
#include "common/limits.h"
#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

// Bob is the guest, and Ann stays.
class Merging : public ApiTest {};

TEST_F(Merging, PurchasesLotsAndAccessMoveAndTheGuestReadsAsEmpty) {
  const Event purchase = bob.Buy();
  bob.Spend(40);
  bob.Grant(5);
  Deliver(
      {bob.Purchase("ten_day_pass").On(-3), ann.Purchase("ten_day_pass").On(-2), purchase.RefundRequest()});
  Must(client.GrantPromotion(bob.Says("entitlement: 'vip' expire_time $0", DayText(3))));
  const Fields merge = ann.Says("request_id: 'r' guest_account_id: '$0'", bob.id());
  EXPECT_THAT(Must(client.MergeAccounts(merge)).balances(0), Has("paid: 60 free: 5"));
  Must(client.MergeAccounts(merge));
  EXPECT_EQ(ann.Holds(), (Wallet{.paid = 60, .free = 5}));
  EXPECT_THAT(ann.Access("season"), IsActiveUntil(17));
  EXPECT_THAT(ann.Access("vip"), IsActiveUntil(3));
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("consumed_milli_percent: 40000 lifetime_purchases: 3")));
  EXPECT_EQ(bob.Holds(), Wallet());
  EXPECT_THAT(bob.Access("season"), IsInactive());
  EXPECT_THAT(bob.Transactions(), IsEmpty());
  EXPECT_THAT(client.GetAccount(bob.Says()), Has("merged_into_account_id: '$0'", ann.id()));
  EXPECT_THAT(client.Grant(AmountRequest<v1::GrantRequest>(bob.id(), 1)),
              FailsWith(StatusCode::kFailedPrecondition));
  EXPECT_THAT(client.Spend(AmountRequest<v1::SpendRequest>(bob.id(), 1)),
              FailsWith(StatusCode::kFailedPrecondition));
}

TEST_F(Merging, DebtMovesAndIsRepaidFromEitherSide) {
  const Event gems = bob.Buy();
  const Event gold = ann.Buy("gold_1000");
  bob.Spend(70);
  ann.Spend(900, "gold");
  Deliver({gems.Refund(), gold.Refund()});
  ann.Buy();
  bob.Grant(100, "gold");
  Must(ann.Absorb(bob));
  EXPECT_EQ(ann.Holds(), Paid(30));
  EXPECT_EQ(ann.Holds("gold"), Debt(800));
  Deliver(gems.Reversal());
  EXPECT_EQ(ann.Holds(), Paid(130));
}

TEST_F(Merging, LaterEventsAndReversalsFollowAChainOfMerges) {
  const Player first(client);
  const Event purchase = first.Buy();
  const std::string spend = first.Spend(30);
  Must(bob.Absorb(first));
  Must(ann.Absorb(bob));
  first.Buy("gems_5");
  Must(first.Reverse(spend));
  EXPECT_EQ(ann.Holds(), Paid(105));
  Deliver(purchase.Refund());
  EXPECT_EQ(ann.Holds(), Paid(5));
  Deliver(first.Purchase().With("environment: SANDBOX"));
  EXPECT_EQ(NetBalance(client, first.id(), "gem", v1::SANDBOX), 100);
}

TEST_F(Merging, AWriteOffMovesWithItsPurchase) {
  const Event purchase = bob.Buy("tokens_100");
  bob.Spend(70, "token");
  Deliver(purchase.Refund());
  Must(ann.Absorb(bob));
  Deliver(purchase.Reversal());
  EXPECT_EQ(ann.Holds("token"), Paid(30));
}

TEST_F(Merging, APurchaseThatWasAssignedFirstMeetsItsOwnDebtAndEndsAsIfItNeverMoved) {
  for (const auto& [product, currency] : {std::pair("gems_100", "gem"), std::pair("tokens_100", "token")}) {
    const Player guest(client);
    const Event purchase = guest.Buy(product);
    guest.Spend(60, currency);
    ann.Receive(purchase);
    Must(ann.Absorb(guest));
    Deliver(purchase.RefundRequest());
    EXPECT_EQ(ann.Holds(currency), Paid(40));
    EXPECT_THAT(ann.RefundRequests(), testing::Each(Has("consumed_milli_percent: 60000")));
  }
}

TEST_F(Merging, TwoPurchasesThatRepaidEachOthersDebtCanStillHaveASpendReversed) {
  const Event first = ann.Buy("vault");
  const Event second = bob.Buy("vault");
  const std::string spend = ann.Spend(1, "gold");
  ann.Spend(limits::kAmount - 1, "gold");
  bob.Spend(limits::kAmount, "gold");
  bob.Receive(first);
  ann.Receive(second);
  Must(ann.Absorb(bob));
  Must(ann.Reverse(spend));
  EXPECT_EQ(ann.Holds("gold"), Paid(1));
}

TEST_F(Merging, ItNeverMakesALoopOrMergesAGuestTwice) {
  ann.Buy();
  bob.Buy();
  EXPECT_THAT(ann.Absorb(ann), IsRefusedFor("guest_account_id"));
  const std::vector<Player> sides = {ann, Player(Replica().client(), bob.id())};
  std::vector<absl::Status> results(2);
  InParallel(2, [&](int i) {
    results[static_cast<size_t>(i)] = sides[static_cast<size_t>(i)].Absorb(sides[i == 0 ? 1 : 0]);
  });
  EXPECT_THAT(results, testing::UnorderedElementsAre(IsOk(), FailsWith(StatusCode::kFailedPrecondition)));
  EXPECT_THAT(Player(client).Absorb(results[0].ok() ? bob : ann), FailsWith(StatusCode::kFailedPrecondition));
  EXPECT_THAT((std::vector{ann.Holds(), bob.Holds()}), testing::UnorderedElementsAre(Paid(200), Wallet()));
}

class Erasing : public ApiTest {
 public:
  // The tables in which any row holds this text, as text or as bytes.
  static std::vector<std::string> TablesWith(const std::string& text) {
    const Database& database = Primary().database();
    std::vector<std::string> found;
    for (const auto& table :
         database.Query("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")) {
      const std::string sql = absl::Substitute(
          "SELECT count(*) FROM $0 t WHERE strpos(t::text, $$1) + strpos(t::text, $$2) > 0", table[0]);
      if (database.Value(sql, {text, absl::BytesToHexString(text)}) != "0") found.push_back(table[0]);
    }
    return found;
  }
  Event Marked(const Event& event) const { return event.With("raw_payload: '$0'", secret); }

  const std::string secret = UniqueId("secret");
};

TEST_F(Erasing, TheIdAndPayloadsGoFromEveryTableAndTheFeed) {
  const Event purchase = Marked(ann.Purchase());
  const Event given_away = Marked(ann.Purchase());
  const Event unnamed = Marked(ann.Purchase().Without("account_id"));
  Deliver({purchase, Marked(purchase.RefundRequest()), Marked(purchase.Refund()), given_away, unnamed,
           Marked(ann.Purchase().With("environment: SANDBOX")), Marked(ann.Purchase("unknown")),
           Marked(bob.Purchase()), Marked(ann.Purchase().With("type: NOTICE").Without("purchase_id")),
           Marked(ann.Purchase().Refund().With(ann.Says().text()))});
  for (int i = 0; i < 10; ++i) Deliver(Marked(purchase.Again()));
  Player(client).Receive(given_away);
  const Event never_arrives = ann.Purchase().Without("account_id");
  Deliver(Marked(never_arrives.Refund()));
  ann.Receive(never_arrives);
  Must(Claim(ann, {unnamed}));
  Must(client.Spend(ann.Says("request_id: '$0' reason: '$0' amounts {currency: 'gem' amount: 1}", secret)));
  client.Spend(ann.Says("request_id: '$0' amounts {currency: 'gold' amount: 1}", ann.id())).IgnoreError();
  Must(client.MergeAccounts(ann.Says("guest_account_id: '$0' reason: '$1'", bob.id(), secret)));
  ASSERT_THAT(TablesWith(secret), Not(IsEmpty()));

  ann.Erase();
  ann.Erase();
  std::string feed;
  for (const v1::Change& change : NewChanges()) feed += change.ShortDebugString();
  for (const std::string& gone : {ann.id(), bob.id(), secret}) {
    EXPECT_THAT(TablesWith(gone), IsEmpty()) << gone;
    EXPECT_EQ(feed.find(gone), std::string::npos) << gone;
  }
  EXPECT_THAT(client.GetAccount(bob.Says()), Has("erased: true"));
}

TEST_F(Erasing, LaterEventsAreAcknowledgedWithoutBringingItBack) {
  const Event purchase = ann.Buy();
  const Event parked = ann.Purchase().Without("account_id");
  Deliver(Marked(parked));
  ann.Erase();
  EXPECT_EQ(Deliver(purchase), v1::DUPLICATE);
  for (const Event& later :
       {purchase.Refund(), ann.Purchase("remove_ads"), parked.Again().With(ann.Says().text()),
        ann.Purchase().With("environment: SANDBOX"), ann.Purchase().With("type: NOTICE")}) {
    EXPECT_EQ(Deliver(Marked(later)), v1::APPLIED);
  }
  EXPECT_THAT(client.Grant(AmountRequest<v1::GrantRequest>(ann.id(), 1)),
              FailsWith(StatusCode::kFailedPrecondition));
  client.SetConsent(ann.Says("consented: true request_id: '$0'", secret)).IgnoreError();
  EXPECT_THAT(TablesWith(ann.id()), IsEmpty());
  EXPECT_THAT(TablesWith(secret), IsEmpty());
  EXPECT_EQ(ann.Holds(), Wallet());
  EXPECT_THAT(ann.Access("no_ads"), IsInactive());
  EXPECT_THAT(ann.Entries(), IsEmpty());
}

TEST_F(Erasing, TotalsStillAddUpAndOthersKeepTheirRecords) {
  const std::string product = AddProduct(Fields("creator_shares {$0 basis_points: 1000}", bob.Says().text()));
  const Event sale = ann.Purchase(product).With("price_micros: 1000 price_currency: 'USD'");
  Deliver({sale, Marked(bob.Purchase())});
  ann.Spend(10);
  const std::string key = Must(client.GetAccount(ann.Says())).account_key();
  ann.Erase();
  Deliver(sale.Refund().With("refunded_milli_percent: 50000"));
  EXPECT_THAT(bob.Earnings(), Has("earnings {owed_micros: 50}"));
  EXPECT_EQ(Primary().database().Value("SELECT sum(delta) FROM entries WHERE account_key = $1", {key}), "40");
  EXPECT_THAT(TablesWith(secret), ElementsAre("events"));
}

TEST_F(Erasing, AGuestIsErasedOnlyInTheEnvironmentOfItsMerge) {
  Deliver(Marked(bob.Purchase()));
  AddProduct(Fields("creator_shares {$0 basis_points: 1}", bob.Says().text()));
  Must(client.MergeAccounts(ann.Says("environment: SANDBOX guest_account_id: '$0'", bob.id())));
  ann.Erase();
  EXPECT_THAT(client.GetAccount(bob.Says("environment: SANDBOX")), Has("erased: true"));
  bob.Spend(10);
  EXPECT_EQ(bob.Holds(), Paid(90));
  EXPECT_THAT(TablesWith(secret), ElementsAre("events"));
  EXPECT_THAT(TablesWith(bob.id()), testing::UnorderedElementsAre("accounts", "catalogs"));
}

TEST_F(Erasing, AReplicaThatHadCachedTheCatalogDoesNotBringACreatorBack) {
  const std::string product = AddProduct(Fields("creator_shares {$0 basis_points: 1000}", bob.Says().text()));
  const Player buyer(Replica().client());
  const Event sale = buyer.Purchase(product).With("environment: SANDBOX");
  Ingest(Replica().client(), *sale);
  Must(ann.Absorb(bob));
  ann.Erase();
  Ingest(Replica().client(), *sale.Again().With("price_micros: 1000 price_currency: 'USD'"));
  EXPECT_THAT(TablesWith(bob.id()), IsEmpty());
}

TEST_F(Erasing, ErasuresThatRaceEachOtherAndACatalogEditLeaveNoCreatorsId) {
  for (int round = 0; round < 20; ++round) {
    const auto creator = [&](int i) { return absl::StrCat(secret, "-", round, "-", i); };
    const auto share = [&](int i) {
      return absl::Substitute("creator_shares {account_id: '$0' basis_points: 1}", creator(i));
    };
    AddProduct(Fields(share(0) + share(1)));
    v1::ApplyCatalogRequest edit;
    *edit.mutable_catalog() = Must(client.GetCatalog({})).catalog();
    MergeText(share(2), *edit.mutable_catalog()->mutable_products()->rbegin());
    InParallel(4, [&](int i) {
      const Client& replica = i % 2 == 0 ? client : Replica().client();
      if (i == 3) Must(replica.ApplyCatalog(edit));
      if (i < 3) Player(replica, creator(i)).Erase();
    });
  }
  EXPECT_THAT(TablesWith(secret), IsEmpty());
}

TEST_F(Erasing, EventsThatRaceTheErasureLeaveNothingBehind) {
  InParallel(4, [&](int i) {
    for (int n = 0; n < 12; ++n) {
      const Event purchase = Marked(ann.Purchase());
      Ingest(Replica().client(), *purchase);
      Ingest(client, *Marked(purchase.Refund()));
      if (i == 0 && n == 6) ann.Erase();
    }
  });
  EXPECT_THAT(TablesWith(secret), IsEmpty());
  EXPECT_THAT(TablesWith(ann.id()), IsEmpty());
}

}  // namespace
}  // namespace entitled::test
