#include "server/views/lookups.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "server/rules/catalog/stored_catalog.h"
#include "server/views/accounts.h"
#include "server/views/pager.h"

namespace entitled::views {
namespace {

// Each may bring 64 KiB of payload.
constexpr int64_t kMostEventsInPage = 250;
constexpr int64_t kMostPurchasesAskedAbout = 100;

// When the earliest transaction of the request's purchases started. None if they have none.
absl::StatusOr<Instant> FirstTransactionTime(Books& books, const v1::GetLedgerStartRequest& request) {
  RETURN_IF_ERROR(rules::CheckRange("the number of purchase_ids", request.purchase_ids_size(), 0,
                                    kMostPurchasesAskedAbout));
  ASSIGN_OR_RETURN(const auto store, rules::ReadStore(request));
  Instant earliest;
  for (const std::string& id : request.purchase_ids()) {
    ASSIGN_OR_RETURN(const PurchaseKey key, rules::ReadPurchaseKey(store, request.environment(), id));
    const Purchase* purchase = books.Find<Purchase>({key});
    if (purchase == nullptr || !purchase->first_transaction) continue;
    const Transaction* first = books.FindChild<Transaction>({key, purchase->first_transaction});
    if (first != nullptr && (!earliest || first->facts.terms.start_time < earliest))
      earliest = first->facts.terms.start_time;
  }
  return earliest;
}

// `load(environment, start, limit)` gives the rows after `start`, in order of id.
template <typename Response, typename Message>
absl::StatusOr<Response> ListTransactions(Books& books, const Message& request, auto load) {
  ASSIGN_OR_RETURN(const v1::Environment environment, rules::ReadEnvironment(request.environment()));
  ASSIGN_OR_RETURN(const Pager pager, Pager::Open(request));
  Response response;
  response.set_next_page_token(pager.Fill(
      load(environment, pager.start(), pager.limit()),
      [](const Transaction& row) {
        return Position{0, row.purchase, row.key};
      },
      [&](const Transaction& row) { return Append(response.mutable_transactions(), Describe(books, row)); }));
  return response;
}

// The ways in which people write an id that they read from a receipt. Order numbers are in upper case, and
// have no spaces.
std::set<std::string> SpellingsOf(const std::string& id) {
  const std::string compact = absl::StrReplaceAll(id, {{" ", ""}, {"\u00A0", ""}});
  return {id, compact, absl::AsciiStrToUpper(compact)};
}

// The keys that a purchase with this id has or would have, in every store.
std::vector<PurchaseKey> PurchasesWithId(Books& books, v1::Environment environment, const std::string& id) {
  std::vector<PurchaseKey> keys;
  for (const v1::Store store : rules::BuiltInStores())
    keys.push_back(PurchaseKey::Of({store}, environment, id));
  for (const Purchase& other : books.Query(query::kOtherStoresPurchases, id)) keys.push_back(other.key);
  return keys;
}

}  // namespace

absl::StatusOr<v1::CheckEventResponse> CheckEvent(Books& books, const v1::CheckEventRequest& request) {
  ASSIGN_OR_RETURN(const EventKey key, rules::ReadEventKey(request));
  v1::CheckEventResponse response;
  response.set_known(books.Find<KnownEvent>({key}) != nullptr);
  if (!books.Missed()) *response.mutable_database_time() = rules::ToTimestamp(books.head().database_time);
  return response;
}

absl::StatusOr<v1::GetLedgerStartResponse> GetLedgerStart(Books& books,
                                                          const v1::GetLedgerStartRequest& request) {
  RETURN_IF_ERROR(rules::ReadEnvironment(request.environment()).status());
  v1::GetLedgerStartResponse response;
  if (!request.purchase_ids().empty()) {
    ASSIGN_OR_RETURN(const Instant first, FirstTransactionTime(books, request));
    if (first) *response.mutable_first_transaction_time() = rules::ToTimestamp(first);
  }
  for (const storage::LedgerStart& start : books.Query(query::kLedgerStart))
    *response.mutable_start_time() = rules::ToTimestamp(start.time);
  if (const Instant cutover = books.catalog().cutover_time())
    *response.mutable_cutover_time() = rules::ToTimestamp(cutover);
  return response;
}

absl::StatusOr<v1::GetEventResponse> GetEvent(Books& books, const v1::GetEventRequest& request) {
  ASSIGN_OR_RETURN(const EventKey key, rules::ReadEventKey(request));
  const Event* event = books.Find<Event>({key});
  if (event == nullptr)
    return rules::NotFound("no event has this store, app_id and event_id; check all three");
  v1::GetEventResponse response;
  *response.mutable_record() = DescribeWithEffects(books, *event);
  return response;
}

absl::StatusOr<v1::ListEventsResponse> ListEvents(Books& books, const v1::ListEventsRequest& request) {
  ASSIGN_OR_RETURN(const v1::Environment environment, rules::ReadEnvironment(request.environment()));
  ASSIGN_OR_RETURN(const Pager pager, Pager::Open(request, kMostEventsInPage));
  v1::ListEventsResponse response;
  response.set_next_page_token(pager.Fill(
      books.Query(query::kEventsAfter, pager.start().first, pager.limit()),
      [](const Event& row) {
        return Position{0, row.key};
      },
      [&](const Event& row) {
        return row.environment == environment ? Append(response.mutable_events(), Describe(books, row)) : 0;
      }));
  return response;
}

absl::StatusOr<v1::GetPurchaseResponse> GetPurchase(Books& books, const v1::GetPurchaseRequest& request) {
  ASSIGN_OR_RETURN(const PurchaseKey key, rules::ReadPurchaseKey(request));
  ASSIGN_OR_RETURN(const Pager pager, Pager::Open(request, kMostEventsInPage));
  const Purchase* purchase = books.Find<Purchase>({key});
  if (purchase == nullptr)
    return rules::NotFound("no purchase has this store, environment and purchase_id; check all three");
  std::vector<const Event*> events;
  int64_t ordinal = 0;
  for (const EventKey listed : purchase->first_events) {
    if (++ordinal <= pager.start().number) continue;
    if (const Event* event = books.EventAt(key, listed)) events.push_back(event);
  }
  if (purchase->event_count > ordinal) {
    for (const Event& later :
         books.Query(query::kEventsOfPurchaseAfter, key, pager.start().number, pager.limit())) {
      events.push_back(&later);
    }
  }
  v1::GetPurchaseResponse response;
  *response.mutable_purchase() = Describe(books, *purchase, /*with_transactions=*/!pager.after());
  response.set_next_page_token(pager.Fill(
      events, [](const Event* row) { return Position{row->ordinal}; },
      [&](const Event* row) { return Append(response.mutable_events(), DescribeWithEffects(books, *row)); },
      response.ByteSizeLong()));
  return response;
}

absl::StatusOr<v1::FindPurchasesResponse> FindPurchases(Books& books,
                                                        const v1::FindPurchasesRequest& request) {
  RETURN_IF_ERROR(rules::CheckId("id", request.id(), limits::kPurchaseIdBytes));
  const auto load = [&](v1::Environment environment, const Position& start, int64_t limit) {
    std::set<Transaction,
             decltype([](const Transaction& a, const Transaction& b) { return a.id() < b.id(); })>
        found;
    for (const std::string& id : SpellingsOf(request.id())) {
      const auto [least, greatest] = TransactionKey::RangeOf(id);
      for (const PurchaseKey purchase : PurchasesWithId(books, environment, id)) {
        const auto& rows = books.Query(query::kTransactionsByIdAfter, environment, id, least, greatest,
                                       purchase, start.first, start.second, limit);
        found.insert(rows.begin(), rows.end());
      }
    }
    return found;
  };
  return ListTransactions<v1::FindPurchasesResponse>(books, request, load);
}

absl::StatusOr<v1::ListParkedPurchasesResponse> ListParkedPurchases(
    Books& books, const v1::ListParkedPurchasesRequest& request) {
  return ListTransactions<v1::ListParkedPurchasesResponse>(
      books, request, [&](v1::Environment environment, const Position& start, int64_t limit) -> auto& {
        return books.Query(query::kParkedAfter, environment, start.first, start.second, limit);
      });
}

absl::StatusOr<v1::ListRefundRequestsResponse> ListRefundRequests(
    Books& books, const v1::ListRefundRequestsRequest& request) {
  using State = v1::RefundRequest;
  ASSIGN_OR_RETURN(const v1::Environment environment, rules::ReadEnvironment(request.environment()));
  ASSIGN_OR_RETURN(const Pager pager, Pager::Open(request));
  if (!State::State_IsValid(request.state()))
    return rules::Invalid("state", "must be OPEN, ANSWERED, OVERDUE or CLOSED");
  Instant before = Instant::Forever();
  if (request.has_respond_before_time()) {
    ASSIGN_OR_RETURN(before, rules::ReadTime("respond_before_time", request.respond_before_time()));
  }
  v1::ListRefundRequestsResponse response;
  AccountKey account;
  if (!request.account_id().empty()) {
    ASSIGN_OR_RETURN(account, rules::ReadAccountKey(environment, request.account_id()));
    if (!IsVisible(books, account)) return response;
  }

  // OPEN and OVERDUE are one stored state, on either side of now.
  std::pair<Instant, Digest> after = {pager.start_time(), pager.start().first};
  if (request.state() == State::OPEN) after = std::max(after, {books.now, Digest()});
  if (request.state() == State::OVERDUE) before = std::min(before, books.now);
  const State::State wanted = request.state() == State::OVERDUE ? State::OPEN : request.state();
  const auto load = [&](State::State state) -> auto& {
    const auto run = [&](const auto& page_query, auto whose) -> auto& {
      return books.Query(page_query, whose, state, before, after.first, after.second, pager.limit());
    };
    return account ? run(query::kAccountRefundRequestsAfter, account)
                   : run(query::kRefundRequestsAfter, environment);
  };
  // A request whose state changes between two of these statements must still show only once.
  std::map<std::pair<Instant, Digest>, const RefundRequest*> soonest;
  for (const State::State state : {State::OPEN, State::ANSWERED, State::CLOSED}) {
    if (wanted != State::STATE_UNSPECIFIED && wanted != state) continue;
    for (const RefundRequest& row : load(state)) {
      soonest[{row.respond_by_time, row.event}] = &row;
    }
  }
  response.set_next_page_token(pager.Fill(
      soonest,
      [](const auto& row) {
        return Position{row.first.first.unix_micros, row.first.second};
      },
      [&](const auto& row) {
        return Append(response.mutable_refund_requests(), Describe(books, *row.second));
      }));
  return response;
}

absl::StatusOr<v1::GetCatalogResponse> GetCatalog(Books& books, const v1::GetCatalogRequest& request) {
  RETURN_IF_ERROR(rules::CheckRange("version", request.version(), 0, std::numeric_limits<int64_t>::max()));
  const int64_t current = books.head().catalog_version;
  if (request.version() > current)
    return rules::NotFound("version is ", request.version(), " and the latest is ", current);
  v1::GetCatalogResponse response;
  response.set_version(request.version() != 0 ? request.version() : current);
  if (response.version() == 0) {
    response.mutable_catalog();
    return response;
  }
  const CatalogVersion* stored = books.Find<CatalogVersion>({response.version()});
  if (stored == nullptr) return rules::MissingCatalog(response.version());
  ASSIGN_OR_RETURN(*response.mutable_catalog(), rules::ParseStoredCatalog(stored->version, stored->content));
  return response;
}

}  // namespace entitled::views
