#include "server/rules/purchases/grant.h"

#include <algorithm>

#include "common/limits.h"
#include "server/rules/fraction.h"

namespace entitled::rules {
namespace {

// The parts of a transaction's credits that it paid for, and that are taken back from those.
struct CreditParts {
  Fraction paid{1, 1};
  Fraction taken_back;
  Fraction refunded;  // Less than taken_back where a change of plan took more.
};

void AddCredits(const v1::Product& product, int64_t units, const CreditParts& parts, Grant& grant) {
  if (!CreditsFit(product, units)) return;
  for (const v1::Amount& credit : product.credits()) {
    const int64_t bought = PartOf(credit.amount() * units, parts.paid);
    grant.credits.push_back({credit.currency(), bought, bought - PartOf(bought, parts.taken_back),
                             PartOf(bought, parts.refunded)});
  }
}

// What a change of plan left unused of a subscription period, which the store gave back.
Fraction UnusedPart(const Transaction& transaction, v1::Product::Kind kind) {
  const Terms& terms = transaction.facts.terms;
  if (kind != v1::Product::SUBSCRIPTION || !transaction.cut_refunds ||
      transaction.cut_time >= terms.expire_time || terms.start_time >= terms.expire_time) {
    return {};
  }
  const int64_t end = terms.expire_time.unix_micros;
  return {end - std::max(transaction.cut_time, terms.start_time).unix_micros,
          end - terms.start_time.unix_micros};
}

void AddShares(const v1::Product& product, const Terms& terms, Fraction refunded, Grant& grant) {
  for (const v1::CreatorShare& share : product.creator_shares()) {
    const auto earned = static_cast<int64_t>(Wide{terms.price_micros.value_or(0)} * share.basis_points() /
                                             limits::kWholeBasisPoints);
    if (earned > 0)
      grant.shares.push_back({share.account_id(), terms.price_currency, earned, PartOf(earned, refunded)});
  }
}

std::optional<ProductAccess> AccessOf(const v1::Product& product, Digest source, Instant start_time,
                                      int64_t units) {
  if (product.kind() == v1::Product::CONSUMABLE || units == 0) return std::nullopt;
  ProductAccess access{product.kind(), product.id(), source};
  if (product.kind() != v1::Product::NON_CONSUMABLE) access.start_time = start_time;
  if (product.kind() == v1::Product::PASS) access.units = units;
  return access;
}

std::optional<ProductAccess> AccessOf(const v1::Product& product, const Transaction& transaction) {
  const Facts& facts = transaction.facts;
  // Only a pass can lose some of its units and keep the rest.
  if (facts.revoked || (product.kind() != v1::Product::PASS && facts.access_units != facts.terms.units())) {
    return std::nullopt;
  }
  std::optional<ProductAccess> access =
      AccessOf(product, transaction.key, facts.terms.start_time, facts.access_units);
  if (!access) return access;
  if (product.kind() == v1::Product::SUBSCRIPTION) {
    const Instant cut = transaction.cut_time ? transaction.cut_time : Instant::Forever();
    access->expire_time = std::min(facts.terms.expire_time, cut);
    access->until_time = std::min(std::max(facts.terms.expire_time, facts.terms.grace_expire_time), cut);
  } else if (product.kind() == v1::Product::NON_CONSUMABLE && facts.terms.rental_end_time) {
    access->kind = v1::Product::SUBSCRIPTION;
    access->start_time = facts.terms.start_time;
    access->expire_time = access->until_time = facts.terms.rental_end_time;
  } else {
    return access;
  }
  return access->until_time > access->start_time ? access : std::nullopt;
}

}  // namespace

Credit Grant::Find(absl::string_view currency) const {
  for (const Credit& credit : credits) {
    if (credit.currency == currency) return credit;
  }
  return {};
}

bool CreditsFit(const v1::Product& product, int64_t units) {
  return std::all_of(product.credits().begin(), product.credits().end(), [&](const v1::Amount& credit) {
    return Wide{credit.amount()} * units <= limits::kBalance;
  });
}

v1::Transaction::Wait WaitOf(const Transaction& transaction, const Catalog& catalog) {
  const Terms& terms = transaction.facts.terms;
  const v1::Product* product = catalog.ProductOf(terms);
  if (!transaction.owner) return v1::Transaction::OWNER;
  if (product == nullptr) return v1::Transaction::PRODUCT;
  if (product->kind() == v1::Product::SUBSCRIPTION && !terms.expire_time) return v1::Transaction::EXPIRE_TIME;
  if (!terms.access_only && !CreditsFit(*product, terms.units())) return v1::Transaction::ROOM;
  return v1::Transaction::WAIT_UNSPECIFIED;
}

Fraction RefundedPart(const Transaction& transaction, v1::Product::Kind kind) {
  return std::max(transaction.facts.refunded, UnusedPart(transaction, kind), Smaller);
}

const v1::Product* ProductOf(Books& books, const Transaction& transaction) {
  const int64_t version = transaction.catalog_version;
  return (version != 0 ? books.CatalogOf(transaction) : books.catalog()).ProductOf(transaction.facts.terms);
}

Grant GrantOf(const Transaction& transaction, const Catalog& catalog) {
  const Terms& terms = transaction.facts.terms;
  const v1::Product* product = transaction.granted() ? catalog.ProductOf(terms) : nullptr;
  if (product == nullptr) return {};
  Grant grant{.access = AccessOf(*product, transaction)};
  if (terms.access_only) return grant;
  CreditParts parts;
  if (terms.paid_milli_percent) parts.paid = {*terms.paid_milli_percent, limits::kWholeMilliPercent};
  if (!transaction.facts.keep_credits) parts.refunded = transaction.facts.refunded;
  parts.taken_back = std::max(parts.refunded, UnusedPart(transaction, product->kind()), Smaller);
  AddCredits(*product, terms.units(), parts, grant);
  AddShares(*product, terms, RefundedPart(transaction, product->kind()), grant);
  return grant;
}

Grant ExchangeGrant(const v1::Product& product, int64_t units, Digest source, Instant time) {
  Grant grant{.access = AccessOf(product, source, time, units)};
  if (grant.access) grant.access->exchanged = true;
  AddCredits(product, units, {}, grant);
  return grant;
}

}  // namespace entitled::rules
