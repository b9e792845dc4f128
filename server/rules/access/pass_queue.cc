#include "server/rules/access/pass_queue.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "server/rules/fraction.h"

namespace entitled::rules {
namespace {

const v1::Product* PassGiving(const Catalog& catalog, absl::string_view product_id,
                              absl::string_view entitlement) {
  const v1::Product* product = catalog.FindProduct(product_id);
  return product != nullptr && product->kind() == v1::Product::PASS && Gives(*product, entitlement) ? product
                                                                                                    : nullptr;
}

}  // namespace

Interval SlotOf(const Pass& pass, const v1::Product& product, Instant busy_until) {
  const Instant start = std::max(pass.start_time, busy_until);
  const Wide length = std::min<Wide>(Wide{PassMicros(product)} * pass.units, Instant::Forever().unix_micros);
  return {start, std::min(start.Plus(static_cast<int64_t>(length)), std::max(start, EndOf(product)))};
}

std::vector<std::pair<const Pass*, Interval>> Queue(std::span<const Pass* const> passes,
                                                    const Catalog& catalog, absl::string_view entitlement) {
  std::vector<std::pair<const Pass*, Interval>> queue;
  for (const Pass* pass : passes) {
    if (const v1::Product* product = PassGiving(catalog, pass->product_id, entitlement)) {
      queue.emplace_back(pass, SlotOf(*pass, *product, queue.empty() ? Instant() : queue.back().second.end));
    }
  }
  return queue;
}

Interval LastRun(std::span<const Pass* const> passes, const Catalog& catalog, absl::string_view entitlement) {
  Interval run;
  for (const auto& [pass, slot] : Queue(passes, catalog, entitlement)) {
    if (slot.start > run.end) run.start = slot.start;
    run.end = slot.end;
  }
  return run;
}

Digest QueueFingerprint(std::span<const Holding* const> holdings, const Catalog& catalog,
                        absl::string_view entitlement) {
  Digest fingerprint;
  for (const Holding* holding : holdings) {
    if (holding->kind != Holding::Kind::kProduct) continue;
    if (const v1::Product* product = PassGiving(catalog, holding->name, entitlement)) {
      const std::string end =
          product->has_end_time() ? absl::StrCat(" until ", EndOf(*product).unix_micros) : "";
      const Digest part = Digest::Of({product->id(), absl::StrCat(PassMicros(*product), end)});
      fingerprint = {fingerprint.high ^ part.high, fingerprint.low ^ part.low};
    }
  }
  return fingerprint;
}

}  // namespace entitled::rules
