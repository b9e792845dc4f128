#include "storage/tables/statistics.h"

#include <gtest/gtest.h>

#include "absl/strings/substitute.h"
#include "entitled/v1/task_service.pb.h"
#include "storage/postgres/schema.h"
#include "tests/support/builders.h"
#include "tests/support/database.h"
#include "tests/support/matchers.h"
#include "tests/support/server.h"

namespace entitled::storage {
namespace {

TEST(TaskStatistics, CountWhatIsDueWithoutReadingTheRefreshesThatAreScheduled) {
  const test::Database database = test::Database::Create();
  test::Must(Migrate({.url = database.url()}));
  const auto add = [&](int count, v1::Task::Kind kind, int hours_ahead, int attempts) {
    database.Query(absl::Substitute(R"sql(
        INSERT INTO tasks (task_key, purchase_key, transaction_key, version, offer_time, attempts, kind, store,
                           environment, finished, app_id)
        SELECT key, key, key, 1, now() + $2 * interval '1 hour', $3, $1, 1, 1, false, 'app'
        FROM (SELECT md5(concat($1, $2, $3, n))::uuid key FROM generate_series(1, $0) n) keys)sql",
                                    count, static_cast<int>(kind), hours_ahead, attempts));
  };
  add(20'000, v1::Task::REFRESH_PURCHASE, 24, 0);
  add(1, v1::Task::REFRESH_PURCHASE, -1, 0);
  add(2, v1::Task::REFRESH_PURCHASE, 1, 3);
  add(4, v1::Task::ACKNOWLEDGE_PURCHASE, 1, 1);
  add(8, v1::Task::REPLAY_NOTIFICATION, -5, 9);

  Session session({.url = database.url()});
  test::Must(session.RunScript("BEGIN"));
  const Statistics production = test::Must(ReadStatistics(session)).at(0);
  EXPECT_EQ(production.tasks_pending, 7);
  EXPECT_EQ(production.tasks_retried, 2);
  EXPECT_EQ(production.oldest_task_wait_seconds / 3600, 1);
  EXPECT_EQ(production.notifications_to_replay, 8);

  int64_t pages = 0;
  test::Must(session.Run(
      {{"SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::bigint FROM pg_class WHERE relname LIKE 'tasks%'",
        {},
        [&](ResultRow& row) { row.Read(pages); }}}));
  EXPECT_LT(pages, 40);
}

TEST(ParkedStatistics, LeaveOutPaymentsWhoseAccountWasErased) {
  const test::Server server;
  test::Ingest(server.client(), test::PurchaseEvent("ann", "unknown"));
  Session session({.url = server.database().url()});
  EXPECT_EQ(test::Must(ReadStatistics(session)).at(0).parked_transactions, 1);
  server.database().Query(absl::StrCat("UPDATE purchases SET waits_for = ", v1::Transaction::NEW_OWNER));
  EXPECT_EQ(test::Must(ReadStatistics(session)).at(0).parked_transactions, 0);
}

}  // namespace
}  // namespace entitled::storage
