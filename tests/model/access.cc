#include <algorithm>

#include "common/proto_time.h"
#include "tests/model/lot_ids.h"
#include "tests/model/model.h"

namespace entitled::model {
namespace {

struct Span {
  absl::Time start;
  absl::Time end;
};

// Where the unbroken run of spans that covers `time` ends, or `time` if there is none.
absl::Time Reach(std::vector<Span> spans, absl::Time time) {
  std::ranges::sort(spans, {}, &Span::start);
  for (const Span& span : spans) {
    if (span.start <= time) time = std::max(time, span.end);
  }
  return time;
}

struct QueuedPass {
  absl::Time start;
  std::string id;  // Decides between those that start together.
  absl::Time season_end;
  absl::Duration length;
};

// What gives one account one entitlement.
struct AccessSources {
  std::vector<Span> active;
  std::vector<Span> grace;
  std::vector<QueuedPass> passes;

  void Add(const Sale& sale, const std::string& id) {
    const v1::Product& product = *sale.product;
    const v1::StoreEvent& terms = *sale.terms;
    const absl::Time season_end =
        product.has_end_time() ? FromProto(product.end_time()) : absl::InfiniteFuture();
    if (product.kind() == v1::Product::PASS) {
      passes.push_back({sale.start, id, season_end, FromProto(product.duration()) * sale.access_units});
    } else if (product.kind() == v1::Product::SUBSCRIPTION) {
      const absl::Time expiry = FromProto(terms.expire_time());
      active.push_back({sale.start, std::min(expiry, sale.cut)});
      grace.push_back({expiry, std::min(FromProto(terms.grace_expire_time()), sale.cut)});
    } else if (terms.has_rental_end_time()) {
      active.push_back({sale.start, std::min(FromProto(terms.rental_end_time()), season_end)});
    } else {
      active.push_back({absl::InfinitePast(), season_end});
    }
  }

  // Empty if there is no access.
  std::string TextAt(absl::Time now) {
    std::ranges::sort(passes, {}, [](const QueuedPass& pass) { return std::pair(pass.start, pass.id); });
    absl::Time free_from = absl::InfinitePast();
    for (const QueuedPass& pass : passes) {
      const absl::Time start = std::max(free_from, pass.start);
      if (start >= pass.season_end) continue;
      free_from = std::min(start + pass.length, pass.season_end);
      active.push_back({start, free_from});
    }
    if (const absl::Time end = Reach(active, now); end > now) return AccessText(v1::Access::ACTIVE, end);
    return Reach(grace, now) > now ? AccessText(v1::Access::GRACE, {}) : "";
  }
};

}  // namespace

void PredictAccess(const Happenings& happenings, const Sales& sales, absl::Time now, State& state) {
  std::map<std::string, AccessSources> access;
  const auto give = [&](const Sale& sale, const std::string& id) {
    if (sale.access_units <= 0 || happenings.IsErased(sale.owner)) return;
    for (const std::string& entitlement : sale.product->entitlements())
      access[FactName("access", sale.owner, entitlement)].Add(sale, id);
  };
  for (const auto& [name, sale] : sales) give(sale, happenings.lot_ids.at(name));
  for (const auto& [name, spend] : happenings.spends) {
    if (spend.product_id.empty() || spend.reversed) continue;
    give({.terms = &v1::StoreEvent::default_instance(),
          .product = happenings.ProductOf(spend.product_id),
          .owner = happenings.Survivor(name.first),
          .start = spend.time,
          .access_units = spend.quantity},
         LotIdOf(name));
  }
  for (auto& [name, sources] : access) {
    if (const std::string text = sources.TextAt(now); !text.empty()) state.texts[name] = text;
  }
}

std::string AccessText(v1::Access::State state, absl::Time until) {
  return state == v1::Access::ACTIVE ? "active until " + absl::FormatTime(until, absl::UTCTimeZone())
                                     : "in grace";
}

}  // namespace entitled::model
