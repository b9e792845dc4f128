#include "server/rpc/routing.h"
#include "server/rules/access/promotions.h"
#include "server/rules/accounts/erasure.h"
#include "server/rules/accounts/merge.h"
#include "server/rules/creators/earnings.h"
#include "server/rules/currency/ledger.h"
#include "server/rules/input.h"
#include "server/rules/purchases/ingest.h"
#include "server/rules/purchases/refund_requests.h"
#include "server/rules/purchases/tasks.h"
#include "server/views/describe.h"

namespace entitled::rpc {
namespace {

absl::StatusOr<v1::AssignPurchaseResponse> AssignAndDescribe(rules::Books& books,
                                                             const v1::AssignPurchaseRequest& request) {
  ASSIGN_OR_RETURN(const PurchaseKey key, rules::AssignPurchase(books, request));
  v1::AssignPurchaseResponse response;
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

void HandleApplyCatalog(engine::Engine& engine, Call& call,
                        std::shared_ptr<v1::ApplyCatalogRequest> request) {
  if (!request->has_catalog()) return call.End(rules::Invalid("catalog", "is required; set it"));
  engine.ApplyCatalog(
      &call, request->catalog(),
      request->validate_only() ? rules::CatalogEdit::kValidateOnly : rules::CatalogEdit::kApply,
      [&call, request](const absl::StatusOr<engine::Engine::CatalogResult>& result) {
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
  RouteToRule(routes, writes, rules::ForgiveDebt, on_account);
  RouteToRule(routes, writes, rules::GrantPromotion, on_account);
  RouteToRule(routes, writes, rules::RevokePromotion, on_account);
  RouteToRule(routes, writes, rules::RecordPayout, on_account);
  RouteToRule(routes, writes, rules::SetConsent, on_account);
  RouteToRule(routes, writes, AssignAndDescribe, on_account);
  RouteToRule(routes, writes, rules::ClaimPurchase);
  RouteToRule(routes, writes, rules::CompleteTask);
  RouteToRule(routes, writes, LeaseAndDescribe, alone);
  RouteToRule(routes, writes, rules::MergeAccounts, alone);
  RouteToRule(routes, writes, rules::EraseAccount, alone);
  Route<v1::ApplyCatalogRequest>(
      routes, [&engine](Call& call, auto request) { HandleApplyCatalog(engine, call, std::move(request)); });
}

}  // namespace entitled::rpc
