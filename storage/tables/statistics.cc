#include "storage/tables/statistics.h"

#include "common/status.h"
#include "entitled/v1/purchase.pb.h"
#include "entitled/v1/task_service.pb.h"

namespace entitled::storage {
namespace {

static_assert(v1::Task::REFRESH_PURCHASE == 3 && v1::Task::REPLAY_NOTIFICATION == 4 &&
                  v1::Transaction::NEW_OWNER == 5,
              "the SQL has these as numbers");

// The CASE is that of the index tasks_due, so the refreshes that are scheduled for later are not even read.
constexpr const char* kStatisticsSql = R"sql(
  WITH debts AS MATERIALIZED (
    SELECT sum(owed) owed FROM shortfalls
    WHERE owed > 0 AND get_byte(uuid_send(account_key), 15) % 2 = $1 - 1 GROUP BY account_key
  ), requests AS MATERIALIZED (
    SELECT event_key, respond_by_time FROM refund_requests WHERE environment = $1 AND state = 1 AND respond_by_time >= now()
  ), due AS MATERIALIZED (
    SELECT kind, attempts, offer_time FROM tasks WHERE offer_time IS NOT NULL AND environment = $1
      AND (CASE WHEN kind = 3 AND attempts = 0 THEN offer_time ELSE '-infinity' END) <= now()
  ), pending AS (
    SELECT attempts, offer_time FROM due WHERE kind <> 4
  )
  SELECT (SELECT count(*) FROM transactions WHERE environment = $1 AND waits_for <> 0 AND waits_for <> 5),
         (SELECT count(*) FROM debts),
         (SELECT least(coalesce(sum(owed), 0), 9e18)::bigint FROM debts),
         (SELECT count(*) FROM requests),
         (SELECT count(*) FROM tasks WHERE offer_time IS NOT NULL AND task_key IN
            (SELECT event_key FROM requests WHERE respond_by_time < now() + interval '3 hours')),
         (SELECT count(*) FROM pending),
         (SELECT count(*) FROM pending WHERE attempts >= 3),
         (SELECT greatest(extract(epoch FROM now() - min(offer_time)), 0)::bigint FROM pending),
         (SELECT count(*) FROM due WHERE kind = 4))sql";

}  // namespace

absl::StatusOr<std::vector<Statistics>> ReadStatistics(Session& session) {
  std::vector<Statistics> all = {{v1::PRODUCTION}, {v1::SANDBOX}};
  std::vector<Statement> statements;
  statements.reserve(all.size());
  for (Statistics& one : all) {
    statements.push_back({kStatisticsSql, {Parameter::Of(int64_t{one.environment})}, [&one](ResultRow& row) {
                            for (int64_t* figure :
                                 {&one.parked_transactions, &one.accounts_in_debt, &one.debt,
                                  &one.refund_requests_open, &one.refund_requests_due_soon,
                                  &one.tasks_pending, &one.tasks_retried, &one.oldest_task_wait_seconds,
                                  &one.notifications_to_replay}) {
                              row.Read(*figure);
                            }
                          }});
  }
  RETURN_IF_ERROR(session.Run(statements));
  return all;
}

}  // namespace entitled::storage
