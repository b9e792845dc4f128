#include "tests/api/fixture.h"

namespace entitled::test {
namespace {

TEST(DatabaseTime, TheRulesGoByItAndNotByTheReplicasClock) {
  ServerOptions options = OwnDatabase();
  const Database& database = options.database.emplace(Database::Create());
  // Sessions find this function before the built-in one, so the replica's clock is 20 minutes behind the
  // database's.
  database.Query(
      "CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql AS "
      "$$ SELECT pg_catalog.clock_timestamp() + interval '20 minutes' $$");
  database.Query("ALTER DATABASE " + database.Value("SELECT current_database()") +
                 " SET search_path = public, pg_catalog");
  const Server server(options);
  const Player ann(server.client());

  const auto promotion =
      Must(server.client().GrantPromotion(ann.Says("entitlement: 'plus' duration {seconds: 60}")));
  EXPECT_GT(FromProto(promotion.expire_time()), absl::Now() + absl::Minutes(15));

  const std::string started = ToProto(absl::Now() + absl::Minutes(10)).ShortDebugString();
  Ingest(server.client(), *ann.Purchase("ten_day_pass").With("start_time {$0}", started));
  EXPECT_THAT(ann.Access("season"), Has("state: ACTIVE"));
}

TEST(StoredRows, ThoseThatContradictEachOtherFailTheCallWithTheAccountsName) {
  const Server server(OwnDatabase());
  const Player ann(server.client(), "ann");
  ann.Buy();
  server.database().Query("DELETE FROM lots");
  const absl::Status status = server.client().Spend(ann.Says("amounts {currency: 'gem' amount: 1}")).status();
  EXPECT_THAT(status, FailsWith(StatusCode::kInternal, "its balance is more than its lots add up to"));
  EXPECT_THAT(status, FailsWith(StatusCode::kInternal, "audit the account \"ann\""));
}

}  // namespace
}  // namespace entitled::test
