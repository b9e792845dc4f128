#include "server/rules/access/access.h"

#include <algorithm>

#include "server/rules/access/pass_queue.h"
#include "server/rules/input.h"

namespace entitled::rules {
namespace {

// A time for which something gives the entitlement.
struct Span : Interval {
  absl::string_view product_id;
  absl::string_view reason;
};

constexpr absl::string_view kPassRunning = "a pass is running";

// The span that covers `now` for longest, stretched over all that follow it without a gap.
std::optional<Span> Covering(std::vector<Span>& spans, Instant now) {
  std::sort(spans.begin(), spans.end(), [](const Span& a, const Span& b) {
    return std::tie(a.start, a.end, a.product_id) < std::tie(b.start, b.end, b.product_id);
  });
  std::optional<Span> covering;
  for (const Span& span : spans) {
    if (span.start <= now && span.end > (covering ? covering->end : now)) covering = span;
    if (covering && span.start <= covering->end) covering->end = std::max(covering->end, span.end);
  }
  return covering;
}

}  // namespace

AccessReader::AccessReader(Books& books, AccountKey account) : books_(books), account_(account) {
  // One statement, so that the holdings are all of one moment.
  for (const Holding& holding : books.Query(query::kRecentHoldings, account)) {
    if (holding.until_time > books.now) holdings_.push_back(&holding);
  }
}

v1::Access AccessReader::To(const std::string& entitlement) {
  const Catalog& catalog = books_.catalog();
  std::vector<Span> active;
  std::vector<Span> grace;
  std::vector<absl::string_view> pass_products;
  const Holding* queue = nullptr;
  for (const Holding* holding : holdings_) {
    if (holding->kind == Holding::Kind::kPromotion || holding->kind == Holding::Kind::kPassQueue) {
      if (holding->name != entitlement) continue;
      if (holding->kind == Holding::Kind::kPassQueue) {
        queue = holding;
      } else {
        active.push_back({{{}, holding->until_time}, "", "a promotion is running"});
      }
      continue;
    }
    const v1::Product* product = catalog.FindProduct(holding->name);
    if (product == nullptr || !Gives(*product, entitlement)) continue;
    if (holding->kind == Holding::Kind::kPeriod) {
      active.push_back({{holding->start_time, std::min(holding->expire_time, EndOf(*product))},
                        holding->name,
                        product->kind() == v1::Product::SUBSCRIPTION ? "a subscription period is running"
                                                                     : "a rental is running"});
      grace.push_back({{std::max(holding->start_time, holding->expire_time), holding->until_time},
                       holding->name,
                       "the subscription has expired and is in its grace period"});
    } else if (product->kind() == v1::Product::PASS) {
      pass_products.emplace_back(holding->name);
    } else {
      active.push_back({{{}, EndOf(*product)},
                        holding->name,
                        product->has_end_time() ? "it is owned for the season" : "it is owned for good"});
    }
  }

  if (!pass_products.empty()) {
    const absl::string_view product_id = pass_products.size() == 1 ? pass_products[0] : "";
    if (queue != nullptr && queue->start_time <= books_.now &&
        queue->fingerprint == QueueFingerprint(holdings_, catalog, entitlement)) {
      active.push_back({{queue->start_time, queue->expire_time}, product_id, kPassRunning});
    } else {
      books_.Query(query::kPassesOfAccount, account_);
      for (const auto& [pass, slot] : Queue(books_.KnownChildren<Pass>(account_), catalog, entitlement)) {
        active.push_back({slot, product_id, kPassRunning});
      }
    }
  }

  v1::Access access;
  access.set_entitlement(entitlement);
  std::optional<Span> span = Covering(active, books_.now);
  access.set_state(v1::Access::ACTIVE);
  if (!span) {
    span = Covering(grace, books_.now);
    access.set_state(span ? v1::Access::GRACE : v1::Access::INACTIVE);
  }
  if (!span) {
    const bool coming = std::any_of(active.begin(), active.end(),
                                    [&](const Span& later) { return later.start > books_.now; });
    access.set_reason(coming
                          ? "what gives it has not started yet"
                          : "nothing gives it now: never bought, or expired, replaced, refunded or revoked");
    return access;
  }
  access.set_reason(std::string(span->reason));
  access.set_product_id(std::string(span->product_id));
  if (span->end != Instant::Forever()) *access.mutable_expire_time() = ToTimestamp(span->end);
  return access;
}

std::set<std::string> AccessReader::Candidates() {
  const Catalog& catalog = books_.catalog();
  std::set<std::string> names;
  for (const Holding* holding : holdings_) {
    if (holding->kind == Holding::Kind::kPromotion) {
      if (catalog.entitlements().contains(holding->name)) names.insert(holding->name);
    } else if (const v1::Product* product = catalog.FindProduct(holding->name)) {
      names.insert(product->entitlements().begin(), product->entitlements().end());
    }
  }
  return names;
}

}  // namespace entitled::rules
