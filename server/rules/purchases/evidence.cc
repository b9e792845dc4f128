#include "server/rules/purchases/evidence.h"

#include "common/limits.h"
#include "server/rules/access/pass_queue.h"
#include "server/rules/currency/wallet.h"
#include "server/rules/fraction.h"
#include "server/rules/purchases/credit_posting.h"
#include "server/rules/purchases/grant.h"

namespace entitled::rules {
namespace {

int64_t Elapsed(Interval interval, Instant now) {
  return PartOf(limits::kWholeMilliPercent, {now.unix_micros - interval.start.unix_micros,
                                             interval.end.unix_micros - interval.start.unix_micros});
}

// A pass that no longer stands in a queue counts from its own start.
Interval SlotOfPass(Books& books, const Transaction& transaction, const v1::Product& product) {
  if (!product.entitlements().empty()) {
    const auto passes = books.Children(query::kPassesOfAccount, transaction.access_holder());
    for (const auto& [pass, slot] : Queue(passes, books.catalog(), product.entitlements(0))) {
      if (pass->source == transaction.key) return slot;
    }
  }
  const Terms& terms = transaction.facts.terms;
  return SlotOf({.start_time = terms.start_time, .units = terms.units()}, product, Instant());
}

std::optional<int64_t> Consumed(Books& books, const Transaction& transaction) {
  const Terms& terms = transaction.facts.terms;
  const v1::Product* product = ProductOf(books, transaction);
  if (!transaction.granted() || product == nullptr) return 0;
  const Account* owner = books.Find<Account>({transaction.owner});
  if (owner == nullptr) return 0;
  // How much a player has used what they own for good is known only to the game.
  if (product->kind() == v1::Product::NON_CONSUMABLE) return std::nullopt;
  books.Prefetch<Account>({transaction.access_holder()});
  if (product->kind() == v1::Product::PASS)
    return Elapsed(SlotOfPass(books, transaction, *product), books.now);

  Grant grant = GrantOf(transaction, books.CatalogOf(transaction));
  std::erase_if(grant.credits, [](const Credit& credit) { return !credit.paid || credit.bought == 0; });
  if (grant.credits.empty()) {
    if (product->kind() != v1::Product::SUBSCRIPTION) return std::nullopt;
    return Elapsed({terms.start_time, terms.expire_time}, books.now);
  }
  Account unchanged = *owner;
  int64_t sum = 0;
  for (const Credit& credit : grant.credits) {
    const int64_t used =
        Wallet(books, unchanged, credit.currency).Used(LotOf(transaction, credit), credit.amount);
    sum += PartOf(limits::kWholeMilliPercent, {used, credit.bought});
  }
  return PartOf(sum, {1, std::ssize(grant.credits)});
}

}  // namespace

std::optional<int32_t> ConsumedMilliPercent(Books& books, std::span<const Transaction* const> transactions) {
  int64_t sum = 0;
  for (const Transaction* transaction : transactions) {
    const std::optional<int64_t> consumed = Consumed(books, *transaction);
    if (!consumed) return std::nullopt;
    sum += *consumed;
  }
  return static_cast<int32_t>(PartOf(sum, {1, std::ssize(transactions)}));
}

}  // namespace entitled::rules
