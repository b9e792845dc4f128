#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

// Ann bought under version 1, in which Bob is a creator. Version 2 is current.
class StoredCatalogs : public testing::TestWithParam<const char*> {
 public:
  StoredCatalogs() {
    const Server first({.database = database, .catalog = ""});
    for (const int gems : {100, 7}) {
      Must(first.client().ApplyCatalog(
          Fields("catalog {currencies {id: 'gem'} products {id: 'gems_100' kind: CONSUMABLE "
                 "credits {currency: 'gem' amount: $0} creator_shares {account_id: 'bob' basis_points: 1}}}",
                 gems)));
      Ingest(first.client(), *purchase);
    }
    database.Query("CREATE TABLE sound AS SELECT * FROM catalogs");
  }

  void Damage(int version) const { database.Query(absl::StrCat(GetParam(), " WHERE version = ", version)); }
  void Repair() const { database.Query("DELETE FROM catalogs; INSERT INTO catalogs SELECT * FROM sound"); }
  static absl::Status TryRefund(const Client& client, const Event& refund) {
    v1::IngestEventRequest request;
    *request.mutable_event() = *refund;
    return client.IngestEvent(request).status();
  }
  static auto IsUnreadable() { return FailsWith(StatusCode::kInternal, "UNREADABLE_CATALOG"); }

  const Database database = Database::Create();
  const Event purchase{PurchaseEvent("ann")};
};

TEST_P(StoredCatalogs, OneThatCannotBeReadInFullFailsWhateverNeedsItAndChangesNothing) {
  Damage(2);
  const Finished start = RunProgram({BinaryPath("entitled"), "--database", database.url(), "--listen",
                                     "127.0.0.1:0", "--allow-unauthenticated"});
  EXPECT_NE(start.exit_code, 0);
  EXPECT_THAT(start.err, testing::HasSubstr("version 2 of the catalog"));

  Repair();
  Damage(1);
  const Server server({.database = database, .catalog = ""});
  const Client& client = server.client();
  const Player ann(client, "ann");
  const Event refund = purchase.Refund();
  EXPECT_THAT(TryRefund(client, refund), IsUnreadable());
  EXPECT_THAT(client.ListPurchases(ann.Says()), IsUnreadable());
  EXPECT_THAT(client.AuditAccount(ann.Says()), IsUnreadable());
  EXPECT_THAT(client.GetCatalog(Fields("version: 1")), IsUnreadable());
  if (database.Value("SELECT count(*) FROM catalogs") == "2") {
    EXPECT_THAT(client.EraseAccount(Fields("account_id: 'bob'")), IsUnreadable());
    EXPECT_THAT(client.GetCatalog({}), Has("catalog {products {creator_shares {account_id: 'bob'}}}"));
  }
  EXPECT_EQ(ann.Holds(), Paid(100));

  // As if another replica had just applied it.
  Repair();
  database.Query(
      "INSERT INTO catalogs SELECT 3, digest, content, create_time FROM catalogs WHERE version = 2");
  Damage(3);
  database.Query("UPDATE ledger_head SET catalog_version = 3");
  EXPECT_THAT(client.GetBalances(ann.Says()), IsUnreadable());
  EXPECT_THAT(TryRefund(client, refund), IsUnreadable());
  EXPECT_THAT(client.ApplyCatalog(Fields("catalog {}")), IsUnreadable());

  database.Query("UPDATE ledger_head SET catalog_version = 2");
  EXPECT_EQ(Ingest(client, *refund), v1::APPLIED);
  EXPECT_EQ(ann.Holds(), Wallet());
}

INSTANTIATE_TEST_SUITE_P(
    , StoredCatalogs,
    testing::Values(
        R"(UPDATE catalogs SET content = replace(content, '"kind"', '"from_a_newer_release":1,"kind"'))",
        "UPDATE catalogs SET content = replace(content, 'CONSUMABLE', 'NEW_KIND')",
        R"(UPDATE catalogs SET content = replace(content, '"CONSUMABLE"', '77'))",
        "UPDATE catalogs SET content = left(content, -2)", "DELETE FROM catalogs"));

TEST(OldCatalogs, ANewReplicaFindsEachTransactionsCreditsAmongManyVersions) {
  constexpr int kVersions = 20;
  const Server first({.catalog = ""});
  for (int version = 1; version <= kVersions; ++version) {
    Must(
        first.client().ApplyCatalog(Fields("catalog {currencies {id: 'gem'} products {id: 'gems_100' kind: "
                                           "CONSUMABLE credits {currency: 'gem' amount: $0}}}",
                                           version)));
    Player(first.client(), "ann").Buy();
  }
  const Server second({.database = first.database(), .catalog = ""});
  const std::vector<v1::Transaction> transactions = Player(second.client(), "ann").Transactions();
  ASSERT_THAT(transactions, SizeIs(kVersions));
  for (const v1::Transaction& one : transactions)
    EXPECT_THAT(one, Has("credits {amount: $0}", one.catalog_version()));
}

TEST(Repeats, GetTheFirstAnswerAfterWhatTheyNameHasLeftTheCatalog) {
  const Server server({.catalog = ""});
  const Client& client = server.client();
  const Player ann(client);
  Must(
      client.ApplyCatalog(Fields("catalog {currencies {id: 'gem'} products {id: 'vip' kind: NON_CONSUMABLE "
                                 "entitlements: 'vip' price {currency: 'gem' amount: 1}}}")));
  const auto answers = [&](const std::string& id) {
    const auto says = [&](const char* rpc, const char* fields) {
      return ann.Says("request_id: '$0$1' $2", id, rpc, fields);
    };
    return std::vector<std::string>{
        testing::PrintToString(
            client.GrantPromotion(says("give", "entitlement: 'vip' duration {seconds: 60}"))),
        testing::PrintToString(client.RevokePromotion(says("revoke", "entitlement: 'vip'"))),
        testing::PrintToString(client.Spend(says("spend", "amounts {currency: 'gem' amount: 1}"))),
        testing::PrintToString(client.Exchange(says("exchange", "product_id: 'vip'"))),
        testing::PrintToString(client.ForgiveDebt(says("forgive", "currency: 'gem' reason: 'x'")))};
  };
  const std::vector<std::string> first = answers("first");
  EXPECT_THAT(first, testing::Each(Not(testing::HasSubstr("UNKNOWN_"))));
  Must(client.ApplyCatalog(Fields("catalog {}")));
  EXPECT_EQ(answers("first"), first);
  EXPECT_THAT(answers("new"), testing::Each(testing::HasSubstr("UNKNOWN_")));
  EXPECT_EQ(server.database().Value("SELECT count(*) FROM requests"), "5");
}

}  // namespace
}  // namespace entitled::test
