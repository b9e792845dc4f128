#include "tests/rules/routes.h"

#include <map>
#include <stdexcept>

#include "server/rules/access/promotions.h"
#include "server/rules/accounts/erasure.h"
#include "server/rules/accounts/freeze.h"
#include "server/rules/accounts/links.h"
#include "server/rules/accounts/merge.h"
#include "server/rules/catalog/catalog_check.h"
#include "server/rules/catalog/catalog_edits.h"
#include "server/rules/creators/earnings.h"
#include "server/rules/currency/exchange.h"
#include "server/rules/currency/gifts.h"
#include "server/rules/currency/grants.h"
#include "server/rules/currency/opening_balances.h"
#include "server/rules/currency/reservations.h"
#include "server/rules/currency/spends.h"
#include "server/rules/purchases/ingest.h"
#include "server/rules/purchases/ownership.h"
#include "server/rules/purchases/refund_requests.h"
#include "server/rules/purchases/tasks.h"
#include "server/views/accounts.h"
#include "server/views/describe.h"
#include "server/views/feed.h"
#include "server/views/lookups.h"

namespace entitled::simulation {
namespace {

using absl::StatusOr;
using rules::Books;

StatusOr<v1::Outcome> IngestOne(Books& books, const v1::StoreEvent& event) {
  ASSIGN_OR_RETURN(const rules::Delivery delivery, rules::ReadEvent(event, books.now));
  return rules::Ingest(books, delivery);
}

StatusOr<v1::IngestEventResponse> IngestEvent(Books& books, const v1::IngestEventRequest& request) {
  ASSIGN_OR_RETURN(const v1::Outcome outcome, IngestOne(books, request.event()));
  v1::IngestEventResponse response;
  response.set_outcome(outcome);
  return response;
}

StatusOr<v1::ClaimPurchaseResponse> Claim(Books& books, const v1::ClaimPurchaseRequest& request) {
  return rules::ClaimPurchase(books, request);
}

// Each row is an operation of its own.
template <typename Response>
Response RunRows(Books& books, const auto& rows, auto rule) {
  Response response;
  for (const auto& row : rows) {
    books.Begin(nullptr);
    const StatusOr<v1::Outcome> outcome = rule(books, row);
    auto& result = *response.add_results();
    result.set_outcome(outcome.value_or(v1::REJECTED));
    result.set_reason(std::string(outcome.status().message()));
  }
  return response;
}

StatusOr<v1::BatchIngestEventsResponse> IngestEvents(Books& books,
                                                     const v1::BatchIngestEventsRequest& request) {
  return RunRows<v1::BatchIngestEventsResponse>(books, request.events(), IngestOne);
}

StatusOr<v1::BatchGrantResponse> GrantAll(Books& books, const v1::BatchGrantRequest& request) {
  return RunRows<v1::BatchGrantResponse>(books, request.requests(), [](Books& same, const auto& row) {
    return rules::GrantInBatch(same, row, /*validate_only=*/false);
  });
}

StatusOr<v1::ImportBalancesResponse> ImportAll(Books& books, const v1::ImportBalancesRequest& request) {
  return RunRows<v1::ImportBalancesResponse>(books, request.balances(), [](Books& same, const auto& row) {
    return rules::ImportBalance(same, v1::PRODUCTION, row, /*validate_only=*/false);
  });
}

template <typename Request, StatusOr<PurchaseKey> (*rule)(Books&, const Request&)>
StatusOr<v1::Purchase> GivePurchase(Books& books, const Request& request) {
  ASSIGN_OR_RETURN(const PurchaseKey key, rule(books, request));
  const Purchase* purchase = books.Find<Purchase>({key});
  return purchase != nullptr ? views::Describe(books, *purchase, /*with_transactions=*/true) : v1::Purchase();
}

StatusOr<v1::LinkAccountResponse> LinkAlone(Books& books, const v1::LinkAccountRequest& request) {
  ASSIGN_OR_RETURN(const auto response,
                   rules::LinkAccount(books, request, Digest::Of({request.account_id()}), /*is_alone=*/true));
  return response.value_or(v1::LinkAccountResponse());
}

StatusOr<v1::LeaseTasksResponse> Lease(Books& books, const v1::LeaseTasksRequest& request) {
  ASSIGN_OR_RETURN(const std::vector<const Task*> tasks, rules::LeaseTasks(books, request));
  v1::LeaseTasksResponse response;
  for (const Task* task : tasks) *response.add_tasks() = views::Describe(books, *task);
  return response;
}

// The simulator then releases what was parked.
StatusOr<v1::ApplyCatalogResponse> Apply(Books& books, const v1::ApplyCatalogRequest& request) {
  RETURN_IF_ERROR(rules::CheckCatalog(request.catalog()));
  RETURN_IF_ERROR(rules::EditCatalog(books, request.catalog(), rules::CatalogEdit::kApply).status());
  return v1::ApplyCatalogResponse();
}

using Routes = std::map<const google::protobuf::Descriptor*, Route>;

template <typename Request, typename Response>
void AddRoute(Routes& routes, Route::Kind kind, StatusOr<Response> (*rule)(Books&, const Request&)) {
  routes[Request::descriptor()] = {
      kind, [rule](Books& books, const model::Message& request) -> model::Answer {
        StatusOr<Response> response = rule(books, *model::If<Request>(request));
        if (!response.ok()) return {response.status()};
        return {absl::OkStatus(), std::make_shared<Response>(*std::move(response))};
      }};
}

Routes AllRoutes() {
  Routes routes;
  const auto add = [&](Route::Kind kind, auto... rule) { (AddRoute(routes, kind, rule), ...); };
  add(Route::Kind::kWrite, IngestEvent, IngestEvents, Claim,
      GivePurchase<v1::AssignPurchaseRequest, rules::AssignPurchase>,
      GivePurchase<v1::HandOverPurchaseRequest, rules::HandOverPurchase>, rules::Spend, rules::Exchange,
      rules::Gift, rules::ReverseSpend, rules::Reserve, rules::Capture, rules::Release, rules::GrantCurrency,
      GrantAll, rules::ReverseGrant, rules::ForgiveDebt, ImportAll, rules::FreezeAccount,
      rules::UnfreezeAccount, rules::GrantPromotion, rules::RevokePromotion, rules::RecordPayout,
      rules::SetConsent, rules::CompleteTask);
  add(Route::Kind::kWriteAlone, Apply, LinkAlone, Lease, rules::MergeAccounts, rules::EraseAccount);
  add(Route::Kind::kRead, views::GetBalances, views::ListEntitlements, views::GetAccount,
      views::ListPurchases, views::ListParkedPurchases, views::ListRefundRequests, views::ListChanges,
      rules::GetEarnings);
  return routes;
}

}  // namespace

const Route& RouteOf(const model::Message& request) {
  static const auto* const routes = new Routes(AllRoutes());
  const auto found = routes->find(request.GetDescriptor());
  if (found == routes->end())
    throw std::logic_error("add " + request.GetTypeName() + " to tests/rules/routes.cc");
  return found->second;
}

}  // namespace entitled::simulation
