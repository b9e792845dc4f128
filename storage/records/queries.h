#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "storage/records/account_records.h"
#include "storage/records/purchase_records.h"
#include "storage/records/shared_records.h"

// Every way to find rows other than by their id. storage/tables/query_text.cc has the SQL.
namespace entitled::storage {

enum class QueryName {
  // For a key. They complete what is known of a parent that is already loaded, so the rows can be edited.
  kLotsInOrder,  // currency, paid, limit
  kLotsOfAccount,
  kOwedShortfalls,  // currency, limit
  kShortfallsOfAccount,
  kHoldingsAfter,  // time
  kPassesOfAccount,
  kEarningsOfAccount,
  kBackReferences,  // least kind
  kRefundRequestsOfPayment,
  kRefundRequestsOfPurchase,
  // These three leave out the transaction that is loaded with its purchase.
  kTransactionsOfPurchase,  // Only those that are purchased.
  kLatestTransactions,      // limit. The same, newest first.
  kItemsOfPayment,

  // For a key. From here on the rows are only to look at: load a row's parent before editing it.
  kTransactionsOfOwner,
  kRefundRequestsOfAccount,
  kLaterEventsOfPurchase,
  kEntryTotals,
  kEarningEntryTotals,  // By kind.
  kRequestTotals,       // Payouts apart from the rest.
  kEarningsOfTransaction,

  // Pages. The arguments end with the last page's sort key and a limit.
  kEntriesAfter,           // account
  kEntriesBefore,          // account
  kEarningEntriesAfter,    // account
  kEventsOfPurchaseAfter,  // purchase. Leaves out its first_events.
  kEventsAfter,
  kAccountsAfter,
  kPurchasesAfter,
  kOwnedTransactionsAfter,      // account
  kParkedAfter,                 // environment
  kWaitingOnCatalogAfter,       // environment
  kTransactionsByIdAfter,       // environment, id, its purchase key in each store, its range of keys
  kRefundRequestsAfter,         // environment, state, deadline
  kAccountRefundRequestsAfter,  // account, state, deadline

  kFeedAfter,     // the positions after which, and up to which, runs end
  kFeedRunAt,     // position
  kTasksOnOffer,  // store, app, environment, time, limit
  kNamesInUse,
  kCatalogsWithDigest,  // digest
  kCatalogsNaming,      // text
};

constexpr bool GivesEditableRows(QueryName query) { return query < QueryName::kTransactionsOfOwner; }

using Argument = std::variant<int64_t, bool, std::string, Digest, Instant>;
using Arguments = std::vector<Argument>;

// What a query is asked about. Those that differ only in this are answered by one statement.
struct Subject {
  Digest key;
  Digest within;  // For a payment or a transaction: the purchase or account to look in.

  auto operator<=>(const Subject&) const = default;
};

}  // namespace entitled::storage
