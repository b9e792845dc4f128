#pragma once

#include <string>
#include <utility>
#include <vector>

#include "edge/apple/api.h"
#include "edge/apple/reader.h"
#include "edge/relay/service_link.h"
#include "edge/relay/storefront.h"

namespace entitled::edge {

// Does one REFRESH_PURCHASE task: asks Apple about a purchase, and commits what it says.
class AppleRefresher {
 public:
  AppleRefresher(AppleApp app, AppleApi& api, AppleReader& reader, const ServiceLink& link)
      : app_(std::move(app)), api_(api), reader_(reader), link_(link) {}

  // Returns the purchases that Apple showed. If there are none, that is a refusal.
  absl::StatusOr<PurchaseIds> Refresh(const v1::Task& task);

 private:
  // The signed transactions that a transaction id or an order id stands for.
  absl::StatusOr<std::vector<Json>> LookUp(const std::string& id);

  // Commits the periods and the present status. False if Apple shows neither.
  absl::StatusOr<bool> DeliverSubscription(const std::string& purchase_id);
  // Commits one subscription's listed periods and its present status, less the periods that an earlier system
  // may have delivered. At least one of the two has events.
  absl::Status DeliverPeriods(Events history, Events present);
  // Commits the notifications about this customer that Apple failed to deliver. Nothing else shows that a
  // refund was reversed.
  absl::Status DeliverLostNotifications(const std::string& purchase_id);

  const AppleApp app_;
  AppleApi& api_;
  AppleReader& reader_;
  const ServiceLink& link_;
};

}  // namespace entitled::edge
