#include "server/rpc/routing.h"
#include "server/rules/access/promotions.h"
#include "server/rules/accounts/erasure.h"
#include "server/rules/accounts/freeze.h"
#include "server/rules/accounts/links.h"
#include "server/rules/accounts/merge.h"
#include "server/rules/creators/earnings.h"
#include "server/rules/currency/exchange.h"
#include "server/rules/currency/gifts.h"
#include "server/rules/currency/grants.h"
#include "server/rules/currency/reservations.h"
#include "server/rules/currency/spends.h"
#include "server/rules/input.h"
#include "server/rules/purchases/ownership.h"
#include "server/rules/purchases/refresh.h"
#include "server/rules/purchases/refund_requests.h"
#include "server/rules/purchases/tasks.h"
#include "server/views/describe.h"

namespace entitled::rpc {
namespace {

// Runs a rule that gives a purchase to an account, and answers with the purchase as it then stands.
template <typename Response, typename Request,
          absl::StatusOr<PurchaseKey> (*rule)(rules::Books&, const Request&)>
absl::StatusOr<Response> GiveAndDescribe(rules::Books& books, const Request& request) {
  ASSIGN_OR_RETURN(const PurchaseKey key, rule(books, request));
  Response response;
  if (const Purchase* purchase = books.Find<Purchase>({key})) {
    *response.mutable_purchase() = views::Describe(books, *purchase, /*with_transactions=*/true);
  }
  return response;
}

absl::StatusOr<v1::LeaseTasksResponse> LeaseAndDescribe(rules::Books& books,
                                                        const v1::LeaseTasksRequest& request) {
  ASSIGN_OR_RETURN(const std::vector<const Task*> tasks, rules::LeaseTasks(books, request));
  v1::LeaseTasksResponse response;
  for (const Task* task : tasks) *response.add_tasks() = views::Describe(books, *task);
  return response;
}

// Most links are of a new token, and share a batch. One that turns out to have purchases to move goes round
// again.
void HandleLinkAccount(engine::Engine& engine, Call& call, std::shared_ptr<v1::LinkAccountRequest> request,
                       bool alone) {
  engine::Operation* step = engine::NewStep(
      &call,
      [request, alone, random = Digest::Random()](rules::Books& books) {
        return rules::LinkAccount(books, *request, random, alone);
      },
      [&engine, &call, request](const absl::StatusOr<std::optional<v1::LinkAccountResponse>>& result) {
        if (!result.ok()) return call.End(result.status());
        *result ? call.Reply(**result) : HandleLinkAccount(engine, call, request, /*alone=*/true);
      });
  step->alone = alone;
  step->keys[0] = AccountKey::Of(request->environment(), request->account_id());
  engine.writes().Submit(step);
}

void HandleApplyCatalog(engine::Engine& engine, Call& call,
                        std::shared_ptr<v1::ApplyCatalogRequest> request) {
  if (!request->has_catalog()) return call.End(rules::Invalid("catalog", "is required; set it"));
  engine.catalog_releaser().Apply(
      &call, request->catalog(),
      request->validate_only() ? rules::CatalogEdit::kValidateOnly : rules::CatalogEdit::kApply,
      [&call, request](const absl::StatusOr<engine::CatalogResult>& result) {
        if (!result.ok()) return call.End(result.status());
        v1::ApplyCatalogResponse response;
        response.set_version(result->version);
        response.set_released(result->released);
        call.Reply(response);
      });
}

}  // namespace

void AddWriteRoutes(engine::Engine& engine, Routes& routes) {
  engine::Batcher& writes = engine.writes();
  const auto on_account = [](const auto& request, engine::Operation& operation) {
    operation.keys[0] = AccountKey::Of(request.environment(), request.account_id());
  };
  const auto alone = [](const auto& /*request*/, engine::Operation& operation) { operation.alone = true; };
  RouteToRule(routes, writes, rules::Spend, on_account);
  RouteToRule(routes, writes, rules::GrantCurrency, on_account);
  RouteToRule(routes, writes, rules::Exchange, on_account);
  RouteToRule(routes, writes, rules::ReverseSpend, on_account);
  RouteToRule(routes, writes, rules::ReverseGrant, on_account);
  RouteToRule(routes, writes, rules::Reserve, on_account);
  RouteToRule(routes, writes, rules::Capture, on_account);
  RouteToRule(routes, writes, rules::Release, on_account);
  RouteToRule(routes, writes, rules::FreezeAccount, on_account);
  RouteToRule(routes, writes, rules::UnfreezeAccount, on_account);
  RouteToRule(routes, writes, rules::Gift, [=](const v1::GiftRequest& request, engine::Operation& operation) {
    on_account(request, operation);
    operation.keys[1] = AccountKey::Of(request.environment(), request.to_account_id());
  });
  RouteToRule(routes, writes, rules::ForgiveDebt, on_account);
  RouteToRule(routes, writes, rules::GrantPromotion, on_account);
  RouteToRule(routes, writes, rules::RevokePromotion, on_account);
  RouteToRule(routes, writes, rules::RecordPayout, on_account);
  RouteToRule(routes, writes, rules::SetConsent, on_account);
  RouteToRule(routes, writes,
              GiveAndDescribe<v1::AssignPurchaseResponse, v1::AssignPurchaseRequest, rules::AssignPurchase>,
              on_account);
  RouteToRule(
      routes, writes,
      GiveAndDescribe<v1::HandOverPurchaseResponse, v1::HandOverPurchaseRequest, rules::HandOverPurchase>,
      on_account);
  RouteToRule(routes, writes, rules::RefreshPurchase);
  RouteToRule(routes, writes, rules::CompleteTask);
  RouteToRule(routes, writes, LeaseAndDescribe, alone);
  RouteToRule(routes, writes, rules::MergeAccounts, alone);
  RouteToRule(routes, writes, rules::EraseAccount, alone);
  Route<v1::LinkAccountRequest>(routes, [&engine](Call& call, auto request) {
    HandleLinkAccount(engine, call, std::move(request), /*alone=*/false);
  });
  Route<v1::ApplyCatalogRequest>(
      routes, [&engine](Call& call, auto request) { HandleApplyCatalog(engine, call, std::move(request)); });
}

}  // namespace entitled::rpc
