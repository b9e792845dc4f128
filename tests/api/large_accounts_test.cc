#include "common/limits.h"
#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

constexpr size_t kDefaultGrpcLimit = size_t{4} << 20;

class LargeAccounts : public ApiTest {
 public:
  // Delivers `make(0)` to `make(count - 1)`, and returns them.
  std::vector<Event> DeliverMany(int count, const std::function<Event(int)>& make) const {
    std::vector<Event> all;
    for (std::vector<Event> batch; std::ssize(all) < count;) {
      batch.push_back(all.emplace_back(make(static_cast<int>(all.size()))));
      if (batch.size() < 500 && std::ssize(all) < count) continue;
      Must(DeliverBatch(std::exchange(batch, {})));
    }
    return all;
  }
  static std::string LongId(int number) {
    return absl::StrCat(number, std::string(limits::kPurchaseIdBytes - 9, 'x'));
  }
  // The one value of a query about the account whose key is $1.
  int64_t Count(const Player& player, const std::string& sql) const {
    return std::stoll(
        Primary().database().Value(sql, {Must(client.GetAccount(player.Says())).account_key()}));
  }
  int64_t CoversInRow(const Player& player) const {
    return Count(player, "SELECT max(cardinality(draw_amounts)) FROM shortfalls WHERE account_key = $1");
  }
};

TEST_F(LargeAccounts, AnEntryShowsItsFirstDrawsAndListDrawsGivesThemAll) {
  DeliverMany(1100, [&](int) { return ann.Purchase("gems_5"); });
  ann.Spend(5498);
  const v1::Entry entry = Must(client.ListEntries(ann.Says("newest_first: true page_size: 1"))).entries(0);
  EXPECT_EQ(entry.draw_count(), 1100);
  ASSERT_EQ(entry.draws_size(), 1000);
  const auto draws = ALL_PAGES(client, ListDraws, draws, ann.Says("entry_number: 1101 page_size: 550"));
  ASSERT_THAT(draws, SizeIs(1100));
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(draws[static_cast<size_t>(i)].lot_id(), entry.draws(i).lot_id());
  EXPECT_THAT(draws.back(), Has("paid: true amount: 3"));
  EXPECT_THAT(ALL_PAGES(client, ListDraws, draws, ann.Says("entry_number: 1")), IsEmpty());
  EXPECT_THAT(client.ListDraws(ann.Says("entry_number: 1102")), FailsWith(StatusCode::kNotFound));
  EXPECT_THAT(client.ListDraws(ann.Says()), IsRefusedFor("entry_number"));
}

TEST_F(LargeAccounts, APurchaseWithTheLongestIdsAndItsEventsFitTheDefaultLimit) {
  const Event first = ann.Purchase("vip_basic").Without("account_id").With("purchase_id: '$0'", LongId(0));
  const auto periods = DeliverMany(600, [&](int i) {
    return first.Again().Period(i - 700, i - 699).With("transaction_id: '$0' order_id: '$0'", LongId(i));
  });
  const Event names_owner = periods[0].Again().With(ann.Says().text());
  Deliver(names_owner);
  const auto record = Must(client.GetEvent(Fields(names_owner.Key())));
  EXPECT_LT(record.ByteSizeLong(), kDefaultGrpcLimit / 2);
  EXPECT_THAT(record.record().entries(0), Has("number: 1"));

  v1::GetPurchaseRequest request = Fields("$0 page_size: 1000", first.PurchaseKey());
  int events = 0;
  do {
    const auto page = Must(client.GetPurchase(request));
    EXPECT_LT(page.ByteSizeLong(), kDefaultGrpcLimit);
    if (events == 0) {
      EXPECT_EQ(page.purchase().transaction_count(), 600);
      EXPECT_EQ(page.purchase().transactions().rbegin()->transaction_id(), LongId(599));
    }
    events += page.events_size();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_EQ(events, 601);
}

TEST_F(LargeAccounts, TasksThatDoNotFitALeaseStayOnOffer) {
  const std::string app = UniqueId("app");
  DeliverMany(70, [&](int) {
    return ann.Purchase()
        .Without("purchase_id")
        .With("type: NOTICE app_id: '$0' replay_later: true raw_payload: '$1'", app,
              std::string(limits::kRawPayloadBytes, 'x'));
  });
  for (const int expected : {16, 16, 16, 16, 6, 0}) {
    const auto leased = Must(client.LeaseTasks(Fields("store: APP_STORE app_id: '$0' max_tasks: 100", app)));
    EXPECT_EQ(leased.tasks_size(), expected);
    for (const v1::Task& task : leased.tasks()) EXPECT_EQ(task.attempt(), 1);
  }
}

TEST(LargeAnswers, BatchGetBalancesRefusesWhatWouldNotFitAndSaysHowManyDo) {
  const Server server({.catalog = ""});
  v1::ApplyCatalogRequest catalog;
  for (int i = 0; i < limits::kCurrencies; ++i)
    catalog.mutable_catalog()->add_currencies()->set_id(absl::StrCat(100 + i, std::string(253, 'c')));
  Must(server.client().ApplyCatalog(catalog));
  v1::BatchGetBalancesRequest request;
  while (request.account_ids_size() < 155) request.add_account_ids("ann");
  EXPECT_LE(Must(server.client().BatchGetBalances(request)).ByteSizeLong(), kDefaultGrpcLimit);
  request.add_account_ids("ann");
  EXPECT_THAT(server.client().BatchGetBalances(request), IsRefusedFor("only the first 155 fit"));
}

TEST_F(LargeAccounts, SmallCreditsRepayADebtInBoundedRowsAndAReversalReturnsEachOne) {
  const Event purchase = bob.Purchase().With("quantity: 20");
  Deliver(purchase);
  bob.Spend(2000);
  Deliver(purchase.Refund());
  DeliverMany(300, [&](int) { return bob.Purchase("gems_5"); });
  for (int i = 0; i < 20; ++i) bob.Grant(1);
  EXPECT_EQ(bob.Holds(), Debt(480));
  EXPECT_LE(CoversInRow(bob), 16);
  Must(ann.Absorb(bob));
  Deliver(purchase.RefundRequest());
  EXPECT_THAT(ann.RefundRequests(), ElementsAre(Has("consumed_milli_percent: 100000")));
  Deliver(purchase.Refund().With("refunded_milli_percent: 50000"));
  EXPECT_EQ(ann.Holds(), (Wallet{.paid = 500, .free = 20}));
  Deliver(purchase.Reversal());
  EXPECT_EQ(ann.Holds(), (Wallet{.paid = 1500, .free = 20}));
  EXPECT_EQ(Count(ann, "SELECT count(*) FROM lots WHERE account_key = $1 AND remaining = 5"), 300);
  for (const Player& player : {ann, bob})
    EXPECT_EQ(Count(player, "SELECT count(*) FROM cover_pages WHERE account_key = $1"), 0);
}

TEST_F(LargeAccounts, AShortfallOfFormatOneWithAllItsCoversInItsRowIsSplitWhenItChanges) {
  const Event purchase = ann.Buy();
  ann.Spend(100);
  Deliver(purchase.Refund());
  ann.Grant(60);
  // The same 60 as covers of 1 each.
  Count(ann,
        R"(UPDATE shortfalls SET draw_amounts = array_fill(1, '{60}'), draw_paid = array_fill(false, '{60}'),
      draw_sources = array_fill(draw_sources[1], '{60}'), draw_unix_micros = array_fill(draw_unix_micros[1], '{60}')
      WHERE account_key = $1 RETURNING owed)");
  ann.Grant(1);
  EXPECT_LE(CoversInRow(ann), 16);
  Deliver(purchase.Reversal());
  EXPECT_EQ(ann.Holds(), Free(61));
}

TEST_F(LargeAccounts, ManyRefundsAreForgivenAndRepaidInOneCallEach) {
  const auto purchases = DeliverMany(600, [&](int) { return ann.Purchase("gems_5"); });
  ann.Spend(3000);
  DeliverMany(600, [&](int i) { return purchases[static_cast<size_t>(i)].Refund(); });
  Must(client.ForgiveDebt(ann.Says("currency: 'gem' amount: 1502 reason: 'goodwill'")));
  ann.Grant(1500);
  EXPECT_EQ(ann.Holds(), Free(2));
  DeliverMany(600, [&](int i) { return purchases[static_cast<size_t>(i)].Reversal(); });
  EXPECT_EQ(ann.Holds(), Free(1500));
}

TEST_F(LargeAccounts, ALongChainOfMergesIsShortenedByTheFirstEventAndErasedWhole) {
  std::vector<Player> chain = {bob};
  while (chain.size() < 40) {
    chain.emplace_back(client);
    Must(chain.back().Absorb(chain[chain.size() - 2]));
  }
  Must(ann.Absorb(chain.back()));
  EXPECT_THAT(client.GetAccount(bob.Says()), Has("merged_into_account_id: '$0'", ann.id()));
  bob.Buy();
  EXPECT_EQ(ann.Holds(), Paid(100));
  EXPECT_GT(Count(ann, "SELECT count(*) FROM accounts WHERE merged_into_key = $1"), 30);
  ann.Erase();
  for (const Player& guest : chain) EXPECT_THAT(client.GetAccount(guest.Says()), Has("erased: true"));
}

TEST_F(LargeAccounts, EachOfManyDeclinesClosesOnlyTheRequestsBeforeIt) {
  const Event purchase = ann.Purchase().On(-200);
  Deliver(purchase);
  DeliverMany(100, [&](int i) { return purchase.RefundRequest().On(i - 110); });
  const auto closed = [&] {
    return ALL_PAGES(client, ListRefundRequests, refund_requests, ann.Says("state: CLOSED"));
  };
  const auto decline = [&](int day) { return purchase.Then(v1::StoreEvent::REFUND_DECLINED).On(day); };
  DeliverMany(50, [&](int i) { return decline(i - 110); });
  EXPECT_THAT(closed(), SizeIs(49));
  Deliver({decline(-100), decline(-60)});
  EXPECT_THAT(closed(), SizeIs(50));
  Must(DeliverBatch({purchase.RefundRequest().On(-5), decline(-4), purchase.RefundRequest().On(-3)}));
  EXPECT_THAT(closed(), SizeIs(101));
}

}  // namespace
}  // namespace entitled::test
