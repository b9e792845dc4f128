#include "server/rules/catalog/catalog_check.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "server/rules/catalog/minting_loops.h"
#include "server/rules/creators/creator_spends.h"
#include "server/rules/input.h"

namespace entitled::rules {
namespace {

using NameSet = absl::flat_hash_set<absl::string_view>;

absl::Status CheckNewName(absl::string_view field, absl::string_view name, NameSet& seen) {
  RETURN_IF_ERROR(CheckId(field, name));
  return seen.insert(name).second ? absl::OkStatus()
                                  : Invalid(field, "repeats ", Quoted(name), "; list it once");
}

absl::Status CheckCatalogCurrency(const v1::Currency& currency, NameSet& currencies) {
  RETURN_IF_ERROR(CheckNewName("id", currency.id(), currencies));
  if (!v1::Currency::SpendOrder_IsValid(currency.spend_order())) {
    return Invalid("spend_order", "must be FREE_FIRST or PAID_FIRST");
  }
  if (!v1::Currency::Shortfall_IsValid(currency.shortfall()))
    return Invalid("shortfall", "must be DEBT or WRITE_OFF");
  return absl::OkStatus();
}

absl::Status CheckCatalogAmounts(absl::string_view field,
                                 const google::protobuf::RepeatedPtrField<v1::Amount>& amounts,
                                 const NameSet& currencies) {
  const std::string currency_field = absl::StrCat(field, ".currency");
  NameSet listed;
  for (const v1::Amount& amount : amounts) {
    RETURN_IF_ERROR(CheckNewName(currency_field, amount.currency(), listed));
    if (!currencies.contains(amount.currency()))
      return Invalid(currency_field, "is ", Quoted(amount.currency()), "; add it to currencies");
    RETURN_IF_ERROR(CheckRange(absl::StrCat(field, ".amount"), amount.amount(), 1, limits::kAmount));
  }
  return absl::OkStatus();
}

absl::Status CheckValueShares(const v1::Product& product) {
  NameSet listed;
  int64_t total = 0;
  for (const v1::ValueShare& share : product.value_shares()) {
    RETURN_IF_ERROR(CheckNewName("value_shares.currency", share.currency(), listed));
    if (std::ranges::none_of(product.credits(),
                             [&](const v1::Amount& credit) { return credit.currency() == share.currency(); }))
      return Invalid("value_shares.currency", "is ", Quoted(share.currency()),
                     "; name one of the product's credits");
    RETURN_IF_ERROR(
        CheckRange("value_shares.basis_points", share.basis_points(), 0, limits::kWholeBasisPoints));
    total += share.basis_points();
  }
  return CheckRange("the sum of value_shares.basis_points", total, 0, limits::kWholeBasisPoints);
}

absl::Status CheckEnds(const v1::Product& product) {
  if (product.credits_expire() && product.kind() != v1::Product::SUBSCRIPTION)
    return Invalid("credits_expire",
                   "is only for a SUBSCRIPTION, since currency that is bought outright may not expire");
  if (!product.has_end_time()) return absl::OkStatus();
  if (product.kind() != v1::Product::PASS && product.kind() != v1::Product::NON_CONSUMABLE)
    return Invalid("end_time", "is only for a PASS or a NON_CONSUMABLE; remove it or change kind");
  return ReadTime("end_time", product.end_time()).status();
}

absl::Status CheckProduct(const v1::Product& product, const NameSet& currencies, NameSet& products) {
  RETURN_IF_ERROR(CheckNewName("id", product.id(), products));
  for (const std::string& id : product.store_ids()) RETURN_IF_ERROR(CheckNewName("store_ids", id, products));
  if (product.kind() == v1::Product::KIND_UNSPECIFIED || !v1::Product::Kind_IsValid(product.kind())) {
    return Invalid("kind", "must be CONSUMABLE, NON_CONSUMABLE, SUBSCRIPTION or PASS");
  }
  RETURN_IF_ERROR(CheckCatalogAmounts("credits", product.credits(), currencies));
  RETURN_IF_ERROR(CheckCatalogAmounts("bonus_credits", product.bonus_credits(), currencies));
  RETURN_IF_ERROR(CheckCatalogAmounts("price", product.price(), currencies));
  if (product.kind() == v1::Product::SUBSCRIPTION && !product.price().empty()) {
    return Invalid("price",
                   "is not for a SUBSCRIPTION, which only a store can sell; remove it or use a PASS");
  }
  NameSet entitlements;
  for (const std::string& name : product.entitlements())
    RETURN_IF_ERROR(CheckNewName("entitlements", name, entitlements));
  if (product.kind() == v1::Product::CONSUMABLE && !entitlements.empty()) {
    return Invalid("entitlements", "are not given by a CONSUMABLE; remove them or change kind");
  }
  if (product.kind() == v1::Product::PASS) {
    RETURN_IF_ERROR(ReadDurationMicros("duration", product.duration(), 1, kCenturySeconds).status());
  } else if (product.has_duration()) {
    return Invalid("duration", "is only for a PASS; remove it or change kind");
  }
  RETURN_IF_ERROR(CheckEnds(product));
  RETURN_IF_ERROR(CheckValueShares(product));
  return CheckCreatorShares(product.creator_shares());
}

absl::Status Within(absl::string_view what, absl::string_view id, int index, const absl::Status& status) {
  if (status.ok()) return status;
  return Error(status.code(), "INVALID_CATALOG", what, " ",
               id.empty() ? absl::StrCat("number ", index + 1) : Quoted(id),
               status.message().substr(ReasonOf(status).size()));
}

}  // namespace

absl::Status CheckCatalogSize(const v1::Catalog& catalog) {
  // GetCatalog's answer adds the version, and must still fit the 4 MiB that a gRPC client takes by default.
  constexpr int64_t kEnvelopeBytes = 16;
  return CheckRange("the catalog's size in bytes", static_cast<int64_t>(catalog.ByteSizeLong()), 0,
                    limits::kCatalogBytes - kEnvelopeBytes);
}

absl::Status CheckCatalog(const v1::Catalog& catalog) {
  RETURN_IF_ERROR(CheckCatalogSize(catalog));
  RETURN_IF_ERROR(ReadTime("cutover_time", catalog.cutover_time()).status());
  RETURN_IF_ERROR(CheckRange("the number of currencies", catalog.currencies_size(), 0, limits::kCurrencies));
  NameSet currencies;
  for (int i = 0; i < catalog.currencies_size(); ++i) {
    const v1::Currency& currency = catalog.currencies(i);
    RETURN_IF_ERROR(Within("currency", currency.id(), i, CheckCatalogCurrency(currency, currencies)));
  }
  NameSet products;
  for (int i = 0; i < catalog.products_size(); ++i) {
    const v1::Product& product = catalog.products(i);
    RETURN_IF_ERROR(Within("product", product.id(), i, CheckProduct(product, currencies, products)));
  }
  return CheckForMintingLoops(catalog);
}

}  // namespace entitled::rules
