#include "common/limits.h"
#include "server/rpc/routing.h"
#include "server/rules/creators/earnings.h"
#include "server/rules/purchases/refresh.h"
#include "server/views/accounts.h"
#include "server/views/lookups.h"
#include "server/views/subscriptions.h"

namespace entitled::rpc {

void AddReadRoutes(engine::Engine& engine, Routes& routes) {
  engine::Batcher& reads = engine.reads();
  RouteToRule(routes, reads, views::GetBalances);
  RouteToRule(routes, reads, views::CheckEntitlement);
  RouteToRule(routes, reads, views::ListEntitlements);
  RouteToRule(routes, reads, views::CheckEvent);
  RouteToRule(routes, reads, views::BatchGetBalances, [](const auto& request, engine::Operation& operation) {
    // An account in a batch costs far less than a call does.
    operation.weight += std::min(request.account_ids_size(), limits::kBatch) / 4;
  });

  engine::Batcher& lookups = engine.lookups();
  RouteToRule(routes, lookups, views::ListEntries);
  RouteToRule(routes, lookups, views::ListDraws);
  RouteToRule(routes, lookups, views::ListSubscriptions);
  RouteToRule(routes, lookups, rules::GetRefresh);
  RouteToRule(routes, lookups, views::ListEarningEntries);
  RouteToRule(routes, lookups, rules::GetEarnings);
  RouteToRule(routes, lookups, views::GetAccount);
  RouteToRule(routes, lookups, views::GetCatalog);
  RouteToRule(routes, lookups, views::GetEvent);
  RouteToRule(routes, lookups, views::ListEvents);
  RouteToRule(routes, lookups, views::GetPurchase);
  RouteToRule(routes, lookups, views::FindPurchases);
  RouteToRule(routes, lookups, views::ListPurchases);
  RouteToRule(routes, lookups, views::ListParkedPurchases);
  RouteToRule(routes, lookups, views::ListRefundRequests);
}

}  // namespace entitled::rpc
