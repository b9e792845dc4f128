#include "storage/tables/query_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace entitled::storage {
namespace {

using absl::string_view;
using Subjects = QueryText::Subjects;

QueryText AllOf(string_view table, string_view key, string_view condition = "") {
  return {Subjects::kKeys, absl::StrCat("SELECT {row}, t.", key, " FROM ", table, " t WHERE t.", key,
                                        " = ANY ($1) ", condition)};
}

// Citus takes a limit for each key only when it hangs from a table on the same shard.
QueryText FirstOf(string_view parent, string_view table, string_view key, string_view rest) {
  return {Subjects::kKeys,
          absl::Substitute("SELECT {row}, t.$2 FROM $0 p, LATERAL (SELECT *, ctid FROM $1 WHERE $2 = p.$2 "
                           "AND $3) t WHERE p.$2 = ANY ($$1)",
                           parent, table, key, rest)};
}

QueryText OfPayment(string_view table) {
  return {Subjects::kKeysWithin,
          absl::StrCat(
              "SELECT {row}, u.payment FROM (SELECT unnest($1) payment, unnest($2) purchase) u JOIN ", table,
              " t ON t.purchase_key = u.purchase AND t.transaction_key BETWEEN u.payment AND "
              "encode(overlay(uuid_send(u.payment) PLACING '\\xffffffffff' FROM 12), 'hex')::uuid")};
}

QueryText Search(string_view table, string_view rest) {
  return {Subjects::kNone, absl::StrCat("SELECT {row} FROM ", table, " t ", rest)};
}

QueryText LedgerTotals(string_view table, string_view kind) {
  return {Subjects::kKeys, absl::StrCat(R"sql(
    SELECT account_key, currency, )sql",
                                        kind, R"sql(, sum(delta)::bigint, count(*),
           count(*) FILTER (WHERE balance_after <> running), account_key
    FROM (SELECT *, sum(delta) OVER (PARTITION BY account_key, currency ORDER BY number) running
          FROM )sql",
                                        table, R"sql( WHERE account_key = ANY ($1)) e
    GROUP BY account_key, currency, 3)sql")};
}

static_assert(static_cast<int>(Request::Kind::kPayout) == 3 && v1::Transaction::OWNER == 1 &&
                  Purchase::kFirstEvents == 8,
              "the SQL has these as numbers");

constexpr const char* kRequestTotalsSql = R"sql(
  SELECT account_key, currency, payout, sum(delta)::bigint, count(*), 0::bigint, account_key
  FROM (SELECT account_key, (kind = 3)::int::bigint payout, unnest(currencies) currency, unnest(deltas) delta
        FROM requests WHERE account_key = ANY ($1)) r
  GROUP BY account_key, currency, payout)sql";

constexpr const char* kEarningsOfTransactionSql = R"sql(
  SELECT account_key, currency, kind::bigint, sum(delta)::bigint, count(*), 0::bigint, transaction_key
  FROM earning_entries WHERE transaction_key = ANY ($1)
  GROUP BY account_key, transaction_key, currency, kind)sql";

// Its ORDER BY is there for the same reason as in kTransactionsOfPurchase.
constexpr const char* kTransactionsByIdSql = R"sql((
    SELECT {row} FROM transactions t WHERE transaction_key BETWEEN $5 AND $6 AND transaction_id = $2
    UNION SELECT {row} FROM extra_transactions t WHERE left(order_id, 200) = left($2, 200) AND order_id = $2
    UNION SELECT {row} FROM purchases t
      WHERE left(order_id, 200) = left($2, 200) AND order_id = $2 AND order_id <> purchase_id
    UNION (SELECT {row} FROM transactions t
      WHERE purchase_key IN ($3, $4) AND start_time IS NOT NULL ORDER BY purchase_key)))sql";

std::string ByTransactionAfter(int first) {
  return absl::Substitute(
      " AND (purchase_key, transaction_key) > ($$$0, $$$1) ORDER BY purchase_key, "
      "transaction_key LIMIT $$$2",
      first, first + 1, first + 2);
}

QueryText RefundRequestsBy(string_view column) {
  return Search(
      "refund_requests",
      absl::StrCat("WHERE ", column,
                   " = $1 AND state = $2 AND respond_by_time < $3 AND (respond_by_time, event_key) > "
                   "($4, $5) ORDER BY respond_by_time, event_key LIMIT $6"));
}

}  // namespace

QueryText TextOf(QueryName query) {
  using enum QueryName;
  constexpr string_view kEntriesAfterSql = "WHERE account_key = $1 AND number > $2 ORDER BY number LIMIT $3";
  switch (query) {
    case kLotsInOrder:
      return FirstOf("accounts", "lots", "account_key",
                     "currency = $2 AND paid = $3 ORDER BY lot_time, source_key LIMIT $4");
    case kLotsOfAccount:
      return AllOf("lots", "account_key");
    case kOwedShortfalls:
      return FirstOf("accounts", "shortfalls", "account_key",
                     "currency = $2 AND owed > 0 ORDER BY source_key LIMIT $3");
    case kShortfallsOfAccount:
      return AllOf("shortfalls", "account_key");
    case kHoldingsAfter:
      return AllOf("holdings", "account_key", "AND until_time > $2");
    case kPassesOfAccount:
      return AllOf("passes", "account_key");
    case kEarningsOfAccount:
      return AllOf("earnings", "account_key");
    case kBackReferences:
      return AllOf("ties", "account_key", "AND kind >= $2");
    case kTransactionsOfPurchase:
      // Without ORDER BY, a plan made on a small table may scan the whole primary key.
      return AllOf("extra_transactions", "purchase_key", "AND start_time IS NOT NULL ORDER BY purchase_key");
    case kLatestTransactions:
      return FirstOf("purchases", "extra_transactions", "purchase_key",
                     "start_time IS NOT NULL ORDER BY start_time DESC LIMIT $2");
    case kItemsOfPayment:
      return OfPayment("extra_transactions");
    case kRefundRequestsOfPayment:
      return OfPayment("refund_requests");
    case kRefundRequestsOfPurchase:
      return AllOf("refund_requests", "purchase_key");
    case kTransactionsOfOwner:
      return AllOf("transactions", "owner_key");
    case kRefundRequestsOfAccount:
      return AllOf("refund_requests", "account_key");
    case kLaterEventsOfPurchase:
      return AllOf("events", "purchase_key", "AND ordinal > 8");
    case kEntryTotals:
      return LedgerTotals("entries", "0::bigint");
    case kEarningEntryTotals:
      return LedgerTotals("earning_entries", "kind::bigint");
    case kRequestTotals:
      return {Subjects::kKeys, kRequestTotalsSql};
    case kEarningsOfTransaction:
      return {Subjects::kKeys, kEarningsOfTransactionSql};
    case kEntriesAfter:
      return Search("entries", kEntriesAfterSql);
    case kEntriesBefore:
      return Search("entries", "WHERE account_key = $1 AND number < $2 ORDER BY number DESC LIMIT $3");
    case kEarningEntriesAfter:
      return Search("earning_entries", kEntriesAfterSql);
    case kEventsOfPurchaseAfter:
      return Search("events",
                    "WHERE purchase_key = $1 AND ordinal > 8 AND ordinal > $2 ORDER BY ordinal LIMIT $3");
    case kEventsAfter:
      return Search("events", "WHERE event_key > $1 ORDER BY event_key LIMIT $2");
    case kAccountsAfter:
      return Search("accounts", "WHERE account_key > $1 ORDER BY account_key LIMIT $2");
    case kPurchasesAfter:
      return Search("purchases", "WHERE purchase_key > $1 ORDER BY purchase_key LIMIT $2");
    case kOwnedTransactionsAfter:
      return Search("transactions",
                    "WHERE owner_key = $1 AND (start_time, transaction_key) > ($2, $3) "
                    "ORDER BY start_time, transaction_key LIMIT $4");
    case kParkedAfter:
      return Search("transactions", "WHERE environment = $1 AND waits_for <> 0" + ByTransactionAfter(2));
    case kWaitingOnCatalogAfter:
      return Search("transactions",
                    "WHERE environment = $1 AND waits_for <> 0 AND waits_for <> 1" + ByTransactionAfter(2));
    case kTransactionsByIdAfter:
      return Search(kTransactionsByIdSql,
                    "WHERE environment = $1 AND start_time IS NOT NULL" + ByTransactionAfter(7));
    case kRefundRequestsAfter:
      return RefundRequestsBy("environment");
    case kAccountRefundRequestsAfter:
      return RefundRequestsBy("account_key");
    case kFeedAfter:
      return Search("feed", "WHERE last_position > $1 AND last_position <= $2 ORDER BY last_position");
    case kFeedRunAt:
      return Search("feed", "WHERE last_position >= $1 ORDER BY last_position LIMIT 1");
    case kTasksOnOffer:
      return Search("tasks",
                    "WHERE store = $1 AND app_id = $2 AND environment = $3 AND offer_time <= $4 "
                    "ORDER BY offer_time LIMIT $5");
    case kNamesInUse:
      return Search("names_in_use", "");
    case kCatalogsWithDigest:
      return Search("catalogs", "WHERE digest = $1 LIMIT 1");
    case kCatalogsNaming:
      return Search("catalogs", "WHERE strpos(content, $1) > 0");
  }
  return {};
}

}  // namespace entitled::storage
