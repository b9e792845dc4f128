#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/synchronization/notification.h"
#include "edge/base/json.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

// One pass over a store's records, for notifications that never arrived. It paces, retries and counts.
class Recovery {
 public:
  struct Scope {
    absl::Time since;
    // Skip what the store believes that it delivered.
    bool undelivered_only = false;
  };

  struct Tally {
    int64_t added = 0;
    int64_t known = 0;
    int64_t refused = 0;
  };

  // One of a store's paged lists.
  struct List {
    // The least time from one page to the next, which keeps within the quota.
    absl::Duration spacing;
    // The first page's token is empty.
    std::function<absl::StatusOr<Json>(const std::string& token)> fetch_page;
    // The next page's token, or nothing after the last page.
    std::function<std::string(const Json& page)> next_token;
    const char* records_field = "";
    std::function<absl::StatusOr<v1::Outcome>(const Json& record)> deliver;
  };

  Recovery(Scope scope, const absl::Notification& stop) : scope_(scope), stop_(stop) {}

  const Scope& scope() const { return scope_; }
  const Tally& tally() const { return tally_; }

  // The start of the scope or, if the store has forgotten that time, the oldest that it will accept.
  absl::Time Since(absl::Duration retention) const;

  // Delivers every record. One that is refused is counted and spares the rest.
  absl::Status Read(const List& list);

  // Fails with CANCELLED if the program is stopping.
  absl::Status SleepUntil(absl::Time time) const;

 private:
  template <typename Step>
  auto Patiently(const Step& step, absl::Duration least_pause) const;

  Scope scope_;
  const absl::Notification& stop_;
  Tally tally_;
};

// Until `stop`, recovers what the store failed to deliver to an app: at once over the last `window`, and
// then every `interval` since the last sweep that succeeded.
void Sweep(Storefront& storefront, const std::string& app_id, absl::Duration interval, absl::Duration window,
           const absl::Notification& stop);

}  // namespace entitled::edge
