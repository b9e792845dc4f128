#include "client/cli/access_reasons.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "absl/time/clock.h"
#include "common/proto_time.h"

namespace entitled::cli {
namespace {

// How a transaction came to give no access.
std::string FateOf(const v1::Transaction& transaction, const v1::Product& product,
                   const std::string& account_id) {
  if (transaction.waits_for() != v1::Transaction::WAIT_UNSPECIFIED) return "is " + Describe(transaction);
  const std::string& holder = transaction.handed_to_account_id();
  if (!holder.empty() && holder != account_id) return "was handed over to " + holder;
  if (transaction.access_refunded()) return transaction.charged_back() ? "was charged back" : "was refunded";
  if (transaction.revoked()) return "was revoked";
  if (product.has_end_time() && FromProto(product.end_time()) <= absl::Now())
    return "ended at " + FormatTime(product.end_time());
  if (FromProto(transaction.start_time()) > absl::Now())
    return "starts at " + FormatTime(transaction.start_time());
  if (transaction.has_cut_time()) return "was replaced at " + FormatTime(transaction.cut_time());
  if (transaction.suspension() == v1::StoreEvent::ON_HOLD) return "is on hold, as its renewal failed";
  if (transaction.suspension() == v1::StoreEvent::PAUSED) return "is paused";
  if (transaction.has_rental_end_time())
    return "was rented until " + FormatTime(transaction.rental_end_time());
  return transaction.has_expire_time() ? "expired at " + FormatTime(transaction.expire_time())
                                       : "has run out";
}

// The catalog's products, by each id that a store may use for them.
using ProductsById = std::map<std::string, const v1::Product*>;

// An empty one if the catalog lacks it.
const v1::Product& ProductOf(const v1::Transaction& transaction, const ProductsById& ids) {
  auto found = ids.find(WithPlan(transaction.product_id(), transaction.plan_id()));
  if (found == ids.end()) found = ids.find(transaction.product_id());
  return found == ids.end() ? v1::Product::default_instance() : *found->second;
}

// `products` are those that give the entitlement.
std::string WhyInactive(const std::string& account_id, const std::set<std::string>& products,
                        const std::vector<v1::Transaction>& owned, const ProductsById& ids) {
  const auto latest = std::find_if(owned.rbegin(), owned.rend(), [&](const auto& each) {
    return products.contains(ProductOf(each, ids).id());
  });
  if (latest == owned.rend())
    return "no purchase of " + absl::StrJoin(products, " or ") + ", and no promotion now";
  const v1::Product& product = ProductOf(*latest, ids);
  return absl::StrCat("the latest purchase, ", product.id(), ", ", FateOf(*latest, product, account_id),
                      " (transaction ", latest->transaction_id(), ")");
}

}  // namespace

absl::StatusOr<std::vector<v1::Access>> ExplainAccess(Session& session,
                                                      const std::vector<v1::Transaction>& owned) {
  ASSIGN_OR_RETURN(const auto current, session.Call(&Client::GetCatalog));
  std::map<std::string, std::set<std::string>> products_by_entitlement;
  ProductsById ids;
  for (const v1::Product& product : current.catalog().products()) {
    ids[product.id()] = &product;
    for (const std::string& store_id : product.store_ids()) ids[store_id] = &product;
    for (const std::string& name : product.entitlements()) products_by_entitlement[name].insert(product.id());
  }
  std::vector<v1::Access> access;
  for (const auto& [name, products] : products_by_entitlement) {
    v1::CheckEntitlementRequest request;
    request.set_entitlement(name);
    ASSIGN_OR_RETURN(const auto answer, session.Call(&Client::CheckEntitlement, request));
    access.push_back(AccessOf(name, answer));
    // The service's quick check does not look back over the account's history, which we have at hand.
    if (answer.state() == v1::Access::INACTIVE) {
      access.back().set_reason(WhyInactive(session.Text("account_id"), products, owned, ids));
    }
  }
  return access;
}

}  // namespace entitled::cli
