#include "tests/support/builders.h"

#include <atomic>

#include "absl/time/clock.h"
#include "client/client.h"
#include "common/proto_time.h"

namespace entitled::test {
namespace {

v1::StoreEvent NewEvent(v1::StoreEvent::Type type) {
  static std::atomic<int64_t> clock_micros = absl::ToUnixMicros(absl::Now());
  v1::StoreEvent event;
  event.set_type(type);
  event.set_event_id(UniqueId("event"));
  *event.mutable_event_time() = ToProto(absl::FromUnixMicros(++clock_micros));
  return event;
}

}  // namespace

std::string UniqueId(const std::string& prefix) { return prefix + "-" + NewRequestId().substr(0, 16); }

v1::StoreEvent PurchaseEvent(const std::string& account_id, const std::string& product_id) {
  v1::StoreEvent event = NewEvent(v1::StoreEvent::PURCHASE);
  event.set_store(v1::APP_STORE);
  event.set_environment(v1::PRODUCTION);
  event.set_app_id("com.example.game");
  event.set_purchase_id(UniqueId("purchase"));
  event.set_account_id(account_id);
  event.set_product_id(product_id);
  return event;
}

v1::StoreEvent FollowUp(const v1::StoreEvent& purchase, v1::StoreEvent::Type type) {
  v1::StoreEvent event = NewEvent(type);
  event.set_store(purchase.store());
  event.set_environment(purchase.environment());
  event.set_app_id(purchase.app_id());
  event.set_purchase_id(purchase.purchase_id());
  event.set_transaction_id(purchase.transaction_id());
  event.set_item_id(purchase.item_id());
  return event;
}

}  // namespace entitled::test
