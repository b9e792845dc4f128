#pragma once

#include <span>
#include <vector>

#include "server/rules/catalog/catalog.h"
#include "server/rules/records.h"

// Passes for one entitlement run back to back, in order of start_time.
namespace entitled::rules {

struct Interval {
  Instant start;
  Instant end;

  bool operator==(const Interval&) const = default;
};

// When a pass runs if those before it last until `busy_until`.
Interval SlotOf(const Pass& pass, const v1::Product& product, Instant busy_until);

// Each pass that gives the entitlement, with its slot. `passes` are in order of id.
std::vector<std::pair<const Pass*, Interval>> Queue(std::span<const Pass* const> passes,
                                                    const Catalog& catalog, absl::string_view entitlement);

// The last unbroken run of that queue.
Interval LastRun(std::span<const Pass* const> passes, const Catalog& catalog, absl::string_view entitlement);

// Sums up all that the catalog says about the queue of someone with these holdings. Zero if they hold no
// pass for the entitlement. A stored run holds for as long as this stays the same.
Digest QueueFingerprint(std::span<const Holding* const> holdings, const Catalog& catalog,
                        absl::string_view entitlement);

}  // namespace entitled::rules
