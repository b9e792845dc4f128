#include "storage/tables/statistics.h"

#include "common/status.h"

namespace entitled::storage {
namespace {

constexpr const char* kStatisticsSql = R"sql(
  WITH debts AS MATERIALIZED (
    SELECT sum(owed) owed FROM shortfalls
    WHERE owed > 0 AND get_byte(uuid_send(account_key), 15) % 2 = $1 - 1 GROUP BY account_key
  ), requests AS MATERIALIZED (
    SELECT event_key, respond_by_time FROM refund_requests WHERE environment = $1 AND state = 1 AND respond_by_time >= now()
  ), pending AS MATERIALIZED (
    SELECT task_key, attempts, offer_time FROM tasks WHERE offer_time IS NOT NULL AND environment = $1
  )
  SELECT (SELECT count(*) FROM transactions WHERE environment = $1 AND waits_for <> 0),
         (SELECT count(*) FROM debts),
         (SELECT least(coalesce(sum(owed), 0), 9e18)::bigint FROM debts),
         (SELECT count(*) FROM requests),
         (SELECT count(*) FROM tasks WHERE offer_time IS NOT NULL AND task_key IN
            (SELECT event_key FROM requests WHERE respond_by_time < now() + interval '3 hours')),
         (SELECT count(*) FROM pending),
         (SELECT count(*) FROM pending WHERE attempts >= 3),
         (SELECT greatest(extract(epoch FROM now() - min(offer_time)), 0)::bigint FROM pending))sql";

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
                                  &one.tasks_pending, &one.tasks_retried, &one.oldest_task_wait_seconds}) {
                              ReadBinary(row.Next(), *figure);
                            }
                          }});
  }
  RETURN_IF_ERROR(session.Run(statements));
  return all;
}

}  // namespace entitled::storage
