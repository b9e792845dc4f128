#include "server/rules/catalog/catalog.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "common/proto_time.h"
#include "server/rules/input.h"

namespace entitled::rules {
namespace {

constexpr absl::string_view kAliasPrefix = "erased:";

Digest AliasedKey(absl::string_view account_id) {
  return absl::ConsumePrefix(&account_id, kAliasPrefix) ? Digest::FromHex(account_id) : Digest();
}

}  // namespace

Catalog::Catalog(int64_t version, v1::Catalog content) : version_(version), content_(std::move(content)) {
  for (const v1::Currency& currency : content_.currencies()) currencies_[currency.id()] = &currency;
  for (const v1::Product& product : content_.products()) {
    products_[product.id()] = &product;
    for (const std::string& id : product.store_ids()) by_store_id_[id] = &product;
    entitlements_.insert(product.entitlements().begin(), product.entitlements().end());
  }
}

const v1::Currency* Catalog::FindCurrency(absl::string_view id) const {
  const auto found = currencies_.find(id);
  return found == currencies_.end() ? nullptr : found->second;
}

const v1::Product* Catalog::FindProduct(absl::string_view id) const {
  const auto found = products_.find(id);
  return found == products_.end() ? nullptr : found->second;
}

const v1::Product* Catalog::ProductOf(const Terms& terms) const {
  for (const std::string& id : StoreIdsOf(terms)) {
    if (const auto found = by_store_id_.find(id); found != by_store_id_.end()) return found->second;
    if (const v1::Product* product = FindProduct(id)) return product;
  }
  return nullptr;
}

absl::Status Catalog::CheckCurrency(absl::string_view field, absl::string_view id) const {
  if (FindCurrency(id) != nullptr) return absl::OkStatus();
  return Error(absl::StatusCode::kInvalidArgument, "UNKNOWN_CURRENCY", field, " is ", Quoted(id),
               ", which is not in the catalog's currencies; check its spelling or add it");
}

absl::Status Catalog::CheckEntitlement(const std::string& name) const {
  if (entitlements_.contains(name)) return absl::OkStatus();
  return Error(absl::StatusCode::kInvalidArgument, "UNKNOWN_ENTITLEMENT", "entitlement is ", Quoted(name),
               ", which no catalog product gives; check its spelling or add it");
}

std::vector<std::string> StoreIdsOf(const Terms& terms) {
  if (terms.plan_id.empty()) return {terms.product_id};
  return {absl::StrCat(terms.product_id, ":", terms.plan_id), terms.product_id};
}

Instant Catalog::cutover_time() const {
  return content_.has_cutover_time() ? Instant{absl::ToUnixMicros(FromProto(content_.cutover_time()))}
                                     : Instant();
}

Instant EndOf(const v1::Product& product) {
  return product.has_end_time() ? Instant{absl::ToUnixMicros(FromProto(product.end_time()))}
                                : Instant::Forever();
}

bool Gives(const v1::Product& product, absl::string_view entitlement) {
  return std::find(product.entitlements().begin(), product.entitlements().end(), entitlement) !=
         product.entitlements().end();
}

int64_t PassMicros(const v1::Product& pass) { return absl::ToInt64Microseconds(FromProto(pass.duration())); }

std::string ErasedCreatorAlias(AccountKey creator) {
  return absl::StrCat(kAliasPrefix, creator.In(v1::PRODUCTION).Hex());
}

bool IsErasedCreatorAlias(absl::string_view account_id) { return static_cast<bool>(AliasedKey(account_id)); }

AccountKey CreatorKey(v1::Environment environment, absl::string_view account_id) {
  const Digest aliased = AliasedKey(account_id);
  return aliased ? As<AccountKey>(aliased).In(environment) : AccountKey::Of(environment, account_id);
}

}  // namespace entitled::rules
