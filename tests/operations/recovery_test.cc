#include "absl/strings/substitute.h"
#include "tests/operations/postgres_node.h"
#include "tests/support/builders.h"
#include "tests/support/server.h"

namespace entitled::test {
namespace {

// Follows "Point-in-time recovery" in docs/operations.md.
TEST(Recovery, ABaseBackupAndWalGiveTheLedgerAsItWasAtAChosenTime) {
  PostgresNode live;
  live.Initialize();
  live.Append(absl::Substitute("archive_mode = on\narchive_command = 'cp %p $0/%f'\n", live.folder()));
  live.Start();
  const Server server({.database = live.database()});
  const v1::StoreEvent kept = PurchaseEvent("ann");
  Ingest(server.client(), kept);

  PostgresNode restored;
  restored.CopyFrom(live);

  const auto spend = AmountRequest<v1::SpendRequest>("ann", 30);
  Must(server.client().Spend(spend));
  v1::ListChangesRequest from_before;
  from_before.set_cursor(Must(server.client().ListChanges({})).next_cursor());
  const std::string target = live.database().Value("SELECT clock_timestamp()");
  Must(server.client().EraseAccount(FromJson<v1::EraseAccountRequest>(R"({"account_id": "ann"})")));
  const v1::StoreEvent lost = PurchaseEvent("bob");
  Ingest(server.client(), lost);
  v1::ListChangesRequest from_the_lost_future;
  from_the_lost_future.set_cursor(Must(server.client().ListChanges({})).next_cursor());

  const std::string last_file = live.database().Value("SELECT pg_walfile_name(pg_switch_wal())");
  ASSERT_TRUE(Eventually(
      [&] { return live.database().Value("SELECT last_archived_wal FROM pg_stat_archiver") >= last_file; }));
  live.Crash();

  restored.Append(
      absl::Substitute("archive_mode = off\nrestore_command = 'cp $0/%f %p'\n"
                       "recovery_target_time = '$1'\nrecovery_target_action = promote\n",
                       live.folder(), target));
  restored.Append("", "recovery.signal");
  restored.Start();
  ASSERT_TRUE(Eventually([&] { return restored.database().Value("SELECT pg_is_in_recovery()") == "f"; }));

  const Server recovered({.database = restored.database()});
  const Client& client = recovered.client();
  EXPECT_THAT(client.ListChanges(from_the_lost_future), FailsWith(absl::StatusCode::kOutOfRange));
  EXPECT_THAT(AuditDifferences(client), testing::IsEmpty());
  EXPECT_EQ(NetBalance(client, "bob"), 0);
  EXPECT_EQ(Ingest(client, kept), v1::DUPLICATE);
  EXPECT_THAT(client.Spend(spend), IsOk());
  EXPECT_EQ(NetBalance(client, "ann"), 70);
  EXPECT_EQ(Ingest(client, lost), v1::APPLIED);
  for (int i = 0; i < 5; ++i) Ingest(client, PurchaseEvent("cy"));
  EXPECT_THAT(client.ListChanges(from_the_lost_future), FailsWith(absl::StatusCode::kOutOfRange));
  EXPECT_THAT(Must(client.ListChanges(from_before)).changes(), testing::SizeIs(12));
  EXPECT_THAT(AuditDifferences(client), testing::IsEmpty());
}

}  // namespace
}  // namespace entitled::test
