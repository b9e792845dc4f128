#include <atomic>

#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

// A server of its own, whose catalog a test may rewrite.
class Catalogs : public testing::Test {
 public:
  void TearDown() override { EXPECT_THAT(AuditDifferences(client), IsEmpty()); }

  absl::StatusOr<v1::ApplyCatalogResponse> Apply(
      const std::string& products, const std::string& currencies = "currencies {id: 'gem'}") const {
    return client.ApplyCatalog(Fields("catalog {$0 $1}", currencies, products));
  }
  static std::string Pack(int gems, const std::string& more = "") {
    return absl::Substitute("products {id: 'pack' kind: CONSUMABLE credits {currency: 'gem' amount: $0} $1}",
                            gems, more);
  }

  const Server server{{.catalog = ""}};
  const Client& client = server.client();
  const Player ann{client};
};

TEST_F(Catalogs, EachNewContentIsAVersionThatEveryReplicaSees) {
  const Server replica({.database = server.database(), .catalog = ""});
  EXPECT_EQ(Must(replica.client().GetCatalog({})).version(), 0);
  EXPECT_THAT(Apply(Pack(1)), Has("version: 1"));
  EXPECT_THAT(Apply(Pack(1)), Has("version: 1"));
  EXPECT_THAT(Apply(Pack(2), "currencies {id: 'gem'} currencies {id: 'gold'}"), Has("version: 2"));
  EXPECT_THAT(Must(replica.client().GetBalances(ann.Says())).balances(), SizeIs(2));
  EXPECT_THAT(Apply(Pack(1)), Has("version: 3"));
  EXPECT_EQ(Ingest(replica.client(), *ann.Purchase("pack")), v1::APPLIED);
  EXPECT_EQ(ann.Holds(), Paid(1));
  EXPECT_THAT(replica.client().GetCatalog(Fields("version: 2")), Has("version: 2 catalog {$0}", Pack(2)));
  EXPECT_THAT(client.GetCatalog(Fields("version: 4")), FailsWith(StatusCode::kNotFound));
  Must(client.ApplyCatalog(Fields("validate_only: true catalog {currencies {id: 'gem'} $0}", Pack(9))));
  EXPECT_THAT(client.GetCatalog({}), Has("version: 3 catalog {$0}", Pack(1)));
}

TEST_F(Catalogs, RestartingWithAnOldFileRollsNothingBack) {
  const ServerOptions with_file = {.database = server.database()};
  EXPECT_THAT(Server(with_file).client().GetCatalog({}), Has("version: 1"));
  Must(Apply(Pack(1)));
  EXPECT_THAT(Server(with_file).client().GetCatalog({}), Has("version: 2 catalog {$0}", Pack(1)));
}

TEST_F(Catalogs, AMalformedCatalogIsRefusedWholeNamingTheProductAndField) {
  for (const auto& [field, text] : std::vector<std::pair<const char*, const char*>>{
           {"kind", ""},
           {"kind", "kind: 77"},
           {"credits", "kind: CONSUMABLE credits {currency: 'typo' amount: 1}"},
           {"credits", "kind: CONSUMABLE credits {currency: 'gem' amount: 0}"},
           {"credits",
            "kind: CONSUMABLE credits {currency: 'gem' amount: 1} credits {currency: 'gem' amount: 1}"},
           {"entitlements", "kind: CONSUMABLE entitlements: 'vip'"},
           {"entitlements", "kind: NON_CONSUMABLE entitlements: ''"},
           {"duration", "kind: PASS entitlements: 'vip'"},
           {"duration", "kind: PASS entitlements: 'vip' duration {seconds: -1}"},
           {"duration", "kind: SUBSCRIPTION entitlements: 'vip' duration {seconds: 1}"},
           {"creator_shares", "kind: CONSUMABLE creator_shares {account_id: 'a' basis_points: 0}"},
           {"creator_shares", "kind: CONSUMABLE creator_shares {basis_points: 1}"},
           {"creator_shares",
            "kind: CONSUMABLE creator_shares {account_id: 'a' basis_points: 6000} "
            "creator_shares {account_id: 'b' basis_points: 4001}"}}) {
    EXPECT_THAT(Apply(absl::Substitute("$0 products {id: 'faulty' $1}", Pack(1), text)),
                testing::AllOf(IsRefusedFor(field), IsRefusedFor("faulty")));
  }
  EXPECT_THAT(Apply(Pack(1) + Pack(2)), IsRefusedFor("pack"));
  EXPECT_THAT(Apply("", "currencies {id: 'gem'} currencies {id: 'gem'}"), IsRefusedFor("gem"));
  EXPECT_THAT(client.ApplyCatalog({}), IsRefusedFor("catalog"));
  EXPECT_EQ(Must(client.GetCatalog({})).version(), 0);
}

TEST_F(Catalogs, WhatIsInUseCannotBeDroppedOrChangeKind) {
  const std::string both = "currencies {id: 'gem'} currencies {id: 'gold'}";
  Must(Apply(Pack(1) + "products {id: 'unsold' kind: CONSUMABLE}", both + " currencies {id: 'unheld'}"));
  ann.Buy("pack");
  ann.Grant(1, "gold");
  EXPECT_THAT(Apply("", both), IsRefusedFor("pack"));
  EXPECT_THAT(Apply(Pack(1)), IsRefusedFor("gold"));
  EXPECT_THAT(Apply("products {id: 'pack' kind: NON_CONSUMABLE}", both), IsRefusedFor("kind"));
  EXPECT_THAT(client.ApplyCatalog(Fields("validate_only: true catalog {$0}", both)), IsRefusedFor("pack"));
  EXPECT_THAT(Apply(Pack(1), both), Has("version: 2"));
}

TEST_F(Catalogs, AProductThatALaterSnapshotSwitchesToIsInUseToo) {
  Must(Apply(Pack(1) + "products {id: 'unlock' kind: NON_CONSUMABLE entitlements: 'no_ads'}"));
  Ingest(client, *ann.Buy("pack").Again().With("product_id: 'unlock'"));
  EXPECT_THAT(Apply(Pack(1)), IsRefusedFor("unlock"));
}

TEST_F(Catalogs, ATransactionKeepsTheCreditsAndSharesUnderWhichItFirstPosted) {
  const Player creator(client);
  Must(Apply(
      Pack(100, absl::Substitute("creator_shares {account_id: '$0' basis_points: 5000}", creator.id()))));
  const Event purchase = ann.Buy("pack");
  Must(Apply(Pack(7)));
  Ingest(client, *purchase.Again().With("quantity: 2 price_micros: 1000 price_currency: 'USD'"));
  ann.Buy("pack");
  EXPECT_EQ(ann.Holds(), Paid(207));
  EXPECT_THAT(creator.Earnings(), Has("earnings {owed_micros: 500}"));
  Ingest(client, *purchase.Refund());
  EXPECT_EQ(ann.Holds(), Paid(7));
}

TEST_F(Catalogs, AccessFollowsTheCurrentCatalog) {
  const auto catalog = [](const char* entitlements, int days) {
    return absl::Substitute("products {id: 'pass' kind: PASS entitlements: [$0] duration {seconds: $1}}",
                            entitlements, days * 86400);
  };
  Must(Apply(catalog("'season'", 1)));
  Ingest(client, *ann.Purchase("pass").On(-5));
  EXPECT_THAT(ann.Access("season"), IsInactive());
  Must(Apply(catalog("'season', 'bonus'", 30)));
  EXPECT_THAT(ann.Access("bonus"), IsActiveUntil(25));
}

TEST_F(Catalogs, ANewProductReleasesItsParkedPurchasesBeforeTheCallReturns) {
  v1::BatchIngestEventsRequest batch;
  for (int call = 0; call < 3; ++call) {
    batch.Clear();
    while (batch.events_size() < 500) *batch.add_events() = PurchaseEvent(ann.id(), "pack");
    Must(client.BatchIngestEvents(batch));
  }
  Ingest(client, FollowUp(batch.events(0), v1::StoreEvent::REFUND));
  Ingest(client, *ann.Purchase("pack").With("environment: SANDBOX"));
  ann.Buy("other");
  EXPECT_THAT(Apply(Pack(2)), Has("released: 1501"));
  EXPECT_EQ(ann.Holds(), Paid(2998));
  EXPECT_EQ(NetBalance(client, ann.id(), "gem", v1::SANDBOX), 2);
  EXPECT_THAT(ALL_PAGES(client, ListParkedPurchases, transactions, Fields("")),
              ElementsAre(Has("product_id: 'other' waits_for: PRODUCT")));
}

TEST_F(Catalogs, APurchaseThatRacesItsProductIsNotLeftParked) {
  const Server replica({.database = server.database(), .catalog = ""});
  Must(Apply(""));
  std::atomic<int> current = 0;
  std::atomic<int64_t> bought = 0;
  constexpr int kProducts = 15;
  InParallel(4, [&](int i) {
    for (int product = 0; (product = current) < kProducts;) {
      if (i == 0) {
        Must(ExtendCatalog(
            client,
            Fields("products {id: 'p$0' kind: CONSUMABLE credits {currency: 'gem' amount: 1}}", product)));
        ++current;
      } else {
        Ingest((i == 1 ? server : replica).client(), PurchaseEvent(ann.id(), absl::StrCat("p", product)));
        ++bought;
      }
    }
  });
  EXPECT_EQ(ann.Holds(), Paid(bought));
}

}  // namespace
}  // namespace entitled::test
