#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "entitled/v1/catalog.pb.h"
#include "server/rules/records.h"

namespace entitled::rules {

// One version of the catalog, indexed. Immutable.
class Catalog {
 public:
  explicit Catalog(int64_t version = 0, v1::Catalog content = {});
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  int64_t version() const { return version_; }
  const v1::Catalog& content() const { return content_; }
  const std::set<std::string>& entitlements() const { return entitlements_; }
  // None if it has none.
  Instant cutover_time() const;

  // Null if there is none.
  const v1::Currency* FindCurrency(absl::string_view id) const;
  const v1::Product* FindProduct(absl::string_view id) const;
  // What a store sold: the product whose id or store id is "product_id:plan_id", or else product_id.
  const v1::Product* ProductOf(const Terms& terms) const;

  // INVALID_ARGUMENT for a name that the catalog lacks, so that a typo doesn't look like a denial.
  absl::Status CheckCurrency(absl::string_view field, absl::string_view id) const;
  absl::Status CheckEntitlement(const std::string& name) const;

 private:
  int64_t version_;
  v1::Catalog content_;
  absl::flat_hash_map<absl::string_view, const v1::Currency*> currencies_;
  absl::flat_hash_map<absl::string_view, const v1::Product*> products_;
  absl::flat_hash_map<absl::string_view, const v1::Product*> by_store_id_;
  std::set<std::string> entitlements_;
};

// The ids under which ProductOf looks for a product, in that order.
std::vector<std::string> StoreIdsOf(const Terms& terms);

bool Gives(const v1::Product& product, absl::string_view entitlement);
int64_t PassMicros(const v1::Product& pass);
// When its season ends. Forever if it has none.
Instant EndOf(const v1::Product& product);

// In a catalog, an erased creator goes by an alias that holds only its key.
std::string ErasedCreatorAlias(AccountKey creator);
bool IsErasedCreatorAlias(absl::string_view account_id);
AccountKey CreatorKey(v1::Environment environment, absl::string_view account_id);

}  // namespace entitled::rules
