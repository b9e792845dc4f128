#include "server/rules/purchases/event_input.h"

#include "server/rules/input.h"

namespace entitled::rules {
namespace {

using v1::StoreEvent;

absl::Status CheckTexts(const StoreEvent& in) {
  RETURN_IF_ERROR(CheckText("transaction_id", in.transaction_id(), limits::kPurchaseIdBytes));
  RETURN_IF_ERROR(CheckText("order_id", in.order_id(), limits::kPurchaseIdBytes));
  RETURN_IF_ERROR(CheckText("replaces_purchase_id", in.replaces_purchase_id(), limits::kPurchaseIdBytes));
  RETURN_IF_ERROR(CheckText("response_token", in.response_token(), limits::kPurchaseIdBytes));
  RETURN_IF_ERROR(CheckText("store_type", in.store_type()));
  RETURN_IF_ERROR(CheckText("item_id", in.item_id()));
  RETURN_IF_ERROR(CheckText("country", in.country()));
  RETURN_IF_ERROR(CheckText("plan_id", in.plan_id()));
  RETURN_IF_ERROR(CheckText("next_product_id", in.next_product_id()));
  RETURN_IF_ERROR(CheckText("next_plan_id", in.next_plan_id()));
  RETURN_IF_ERROR(in.type() == StoreEvent::PURCHASE ? CheckId("product_id", in.product_id())
                                                    : CheckText("product_id", in.product_id()));
  return CheckRange("the size of raw_payload in bytes", std::ssize(in.raw_payload()), 0,
                    limits::kRawPayloadBytes);
}

absl::Status ReadTimes(const StoreEvent& in, Instant now, Event& event) {
  constexpr Instant kStartOf2008{1'199'145'600 * storage::kSecondMicros};
  if (!in.has_event_time())
    return Invalid("event_time", "is required; set it to when the store signed the event");
  ASSIGN_OR_RETURN(event.event_time, ReadTime("event_time", in.event_time()));
  if (event.event_time < kStartOf2008 || event.event_time > now.Plus(24 * storage::kHourMicros)) {
    return Invalid("event_time",
                   "must be from 2008 to one day ahead; check for seconds taken as milliseconds");
  }
  if (in.has_start_time()) {
    ASSIGN_OR_RETURN(event.terms.start_time, ReadTime("start_time", in.start_time()));
  }
  if (in.has_expire_time()) {
    if (!in.has_start_time()) return Invalid("start_time", "is required with expire_time; set it");
    ASSIGN_OR_RETURN(event.terms.expire_time, ReadTime("expire_time", in.expire_time()));
  }
  if (in.has_grace_expire_time()) {
    ASSIGN_OR_RETURN(event.terms.grace_expire_time, ReadTime("grace_expire_time", in.grace_expire_time()));
  }
  if (in.has_rental_end_time()) {
    ASSIGN_OR_RETURN(event.terms.rental_end_time, ReadTime("rental_end_time", in.rental_end_time()));
  }
  if (in.has_refund_time()) {
    ASSIGN_OR_RETURN(event.refund_time, ReadTime("refund_time", in.refund_time()));
  }
  if (in.has_respond_by_time()) {
    ASSIGN_OR_RETURN(event.respond_by_time, ReadTime("respond_by_time", in.respond_by_time()));
  }
  return absl::OkStatus();
}

absl::Status ReadNumbers(const StoreEvent& in, Event& event) {
  constexpr int64_t kAny = std::numeric_limits<int64_t>::max();
  if (in.has_quantity()) {
    RETURN_IF_ERROR(CheckRange("quantity", event.terms.quantity.emplace(in.quantity()), 1, kAny));
  }
  if (in.has_price_micros()) {
    RETURN_IF_ERROR(
        CheckRange("price_micros", event.terms.price_micros.emplace(in.price_micros()), 0, limits::kAmount));
  }
  if (in.price_micros() > 0 || !in.price_currency().empty()) {
    ASSIGN_OR_RETURN(event.terms.price_currency, ReadPriceCurrency("price_currency", in.price_currency()));
  }
  if (in.has_paid_milli_percent()) {
    RETURN_IF_ERROR(CheckRange("paid_milli_percent",
                               event.terms.paid_milli_percent.emplace(in.paid_milli_percent()), 0,
                               limits::kWholeMilliPercent));
  }
  if (in.has_refunded_quantity()) {
    if (in.has_refunded_milli_percent()) {
      return Invalid("refunded_quantity", "and refunded_milli_percent are both set; give one");
    }
    return CheckRange("refunded_quantity", event.refunded_quantity.emplace(in.refunded_quantity()), 0, kAny);
  }
  if (!in.has_refunded_milli_percent()) return absl::OkStatus();
  return CheckRange("refunded_milli_percent",
                    event.refunded_milli_percent.emplace(in.refunded_milli_percent()), 0,
                    limits::kWholeMilliPercent);
}

absl::Status ReadSubscriptionStatus(const StoreEvent& in, Terms& terms) {
  if (!StoreEvent::Suspension_IsValid(in.suspension()))
    return Invalid("suspension", "must be ON_HOLD or PAUSED, or absent");
  terms.suspension = in.suspension();
  terms.trial = in.trial();
  if (in.has_will_renew()) terms.renewal = in.will_renew() ? Terms::Renewal::kRenews : Terms::Renewal::kEnds;
  terms.next_product_id = in.next_product_id();
  terms.next_plan_id = in.next_plan_id();
  return absl::OkStatus();
}

absl::Status ReadKeys(const StoreEvent& in, Event& event) {
  ASSIGN_OR_RETURN(event.store, ReadStore(in));
  ASSIGN_OR_RETURN(event.key, ReadEventKey(event.store, in.app_id(), in.event_id()));
  if (in.environment() != v1::PRODUCTION && in.environment() != v1::SANDBOX) {
    return Invalid("environment", "must be stated by an event: PRODUCTION or SANDBOX");
  }
  if (in.type() == StoreEvent::TYPE_UNSPECIFIED || !StoreEvent::Type_IsValid(in.type())) {
    return Invalid("type", "is missing or unknown; send a type that has no effect as NOTICE");
  }
  if (in.type() != StoreEvent::NOTICE || !in.purchase_id().empty()) {
    ASSIGN_OR_RETURN(event.purchase, ReadPurchaseKey(event.store, in.environment(), in.purchase_id()));
  }
  if (!in.account_id().empty()) {
    ASSIGN_OR_RETURN(event.account, ReadAccountKey(in.environment(), in.account_id()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Delivery> ReadEvent(const StoreEvent& message, Instant now) {
  Delivery delivery{.purchase_id = message.purchase_id(), .account_id = message.account_id()};
  Event& event = delivery.event;
  RETURN_IF_ERROR(ReadKeys(message, event));
  RETURN_IF_ERROR(CheckTexts(message));
  RETURN_IF_ERROR(ReadTimes(message, now, event));
  RETURN_IF_ERROR(ReadNumbers(message, event));
  RETURN_IF_ERROR(ReadSubscriptionStatus(message, event.terms));

  event.environment = message.environment();
  event.app_id = message.app_id();
  event.event_id = message.event_id();
  event.type = message.type();
  event.store_type = message.store_type();
  event.transaction_id = message.transaction_id();
  event.item_id = message.item_id();
  event.replaces_purchase_id = message.replaces_purchase_id();
  event.terms.product_id = message.product_id();
  event.terms.access_only = message.access_only();
  event.terms.order_id = message.order_id();
  event.terms.plan_id = message.plan_id();
  event.terms.keep_replaced_credits = message.keep_replaced_credits();
  event.terms.player_started = message.player_started();
  event.keep_credits = message.keep_credits();
  event.refreshable = message.refreshable();
  event.replay_later = message.replay_later();
  event.country = message.country();
  event.keep_access = message.keep_access();
  event.response_token = message.response_token();
  event.from_receipt = message.from_receipt();
  event.acknowledged = message.acknowledged();
  event.raw_payload = message.raw_payload();
  return delivery;
}

TransactionKey TransactionKeyOf(const Event& event, absl::string_view purchase_id) {
  return TransactionKey::Of(event.purchase, event.transaction_id.empty() ? purchase_id : event.transaction_id,
                            event.item_id);
}

}  // namespace entitled::rules
