// The RPCs that take many rows about accounts.
#include "common/limits.h"
#include "server/rpc/routing.h"
#include "server/rpc/row_batch.h"
#include "server/rules/accounts/links.h"
#include "server/rules/currency/grants.h"
#include "server/rules/currency/opening_balances.h"
#include "server/rules/input.h"

namespace entitled::rpc {
namespace {

// `rows_of(request)` gives its list, and `run(books, request, row, is_alone)` applies one of them.
template <typename Request, typename Response>
void RouteRows(Routes& routes, engine::Engine& engine, const char* field, auto rows_of, auto run) {
  Route<Request>(routes, [=, &engine](Call& call, std::shared_ptr<Request> request) {
    auto& rows = rows_of(*request);
    absl::Status status =
        rules::CheckRange(absl::StrCat("the number of ", field), rows.size(), 0, limits::kBatch);
    status.Update(rules::ReadEnvironment(request->environment()).status());
    if (!status.ok()) return call.End(status);
    RowBatch batch;
    for (auto& row : rows) {
      v1::Environment environment = request->environment();
      if constexpr (requires { row.environment(); }) {
        if (row.environment() == v1::ENVIRONMENT_UNSPECIFIED) row.set_environment(environment);
        environment = row.environment();
      }
      batch.keys.push_back({AccountKey::Of(environment, row.account_id())});
    }
    batch.run = [request, run, &rows](rules::Books& books, size_t row, bool is_alone) {
      return run(books, *request, rows[static_cast<int>(row)], is_alone);
    };
    batch.reply = [&call](const std::vector<RowOutcome>& outcomes) {
      Response response;
      AddResults(outcomes, *response.mutable_results());
      call.Reply(response);
    };
    SubmitRows(engine, call, std::move(batch));
  });
}

}  // namespace

void AddImportRoutes(engine::Engine& engine, Routes& routes) {
  RouteRows<v1::BatchGrantRequest, v1::BatchGrantResponse>(
      routes, engine, "requests", [](auto& request) -> auto& { return *request.mutable_requests(); },
      [](rules::Books& books, const auto& request, const auto& row, bool /*is_alone*/) {
        return rules::GrantInBatch(books, row, request.validate_only());
      });
  RouteRows<v1::ImportBalancesRequest, v1::ImportBalancesResponse>(
      routes, engine, "balances", [](auto& request) -> auto& { return request.balances(); },
      [](rules::Books& books, const auto& request, const auto& row, bool /*is_alone*/) {
        return rules::ImportBalance(books, request.environment(), row, request.validate_only());
      });
  RouteRows<v1::ImportLinksRequest, v1::ImportLinksResponse>(
      routes, engine, "links", [](auto& request) -> auto& { return request.links(); },
      [](rules::Books& books, const auto& request, const auto& row, bool is_alone) {
        return rules::ImportLink(books, request.environment(), row, request.validate_only(), is_alone);
      });
}

}  // namespace entitled::rpc
