#include "edge/apple/mapping.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/proto_time.h"
#include "edge/apple/transaction.h"
#include "edge/base/crypto.h"
#include "edge/base/errors.h"

namespace entitled::edge {
namespace {

using apple::IsOneOf;
using v1::StoreEvent;

// Apple's numbers for a subscription's status.
constexpr int64_t kStatusExpired = 2;
constexpr int64_t kStatusBillingRetry = 3;
constexpr int64_t kStatusGrace = 4;

// A transaction as it stands, with what Apple said beside it.
struct Snapshot {
  Json transaction;
  Json renewal;
  std::optional<int64_t> status;
  // The notification's type and subtype, if it came in one.
  absl::string_view type;
  absl::string_view subtype;

  bool opens_period() const { return IsOneOf(type, {"SUBSCRIBED", "DID_RENEW"}) || subtype == "UPGRADE"; }
  bool has_ended() const { return type == "EXPIRED" || status == kStatusExpired; }
};

std::optional<absl::Time> GraceEnd(const Snapshot& snapshot, const StoreEvent& period) {
  if (snapshot.opens_period() || snapshot.has_ended() || snapshot.type == "GRACE_PERIOD_EXPIRED")
    return std::nullopt;
  const absl::Time expiry = FromProto(period.expire_time());
  const std::optional<absl::Time> stated = snapshot.renewal["gracePeriodExpiresDate"].time();
  if (stated && *stated > expiry) return stated;
  if (snapshot.subtype != "GRACE_PERIOD" && snapshot.status != kStatusGrace) return std::nullopt;
  // With no date, take the longest grace that Apple offers. GRACE_PERIOD_EXPIRED or a refresh ends it sooner.
  // A week is allowed one day more here, for a change of the clocks.
  const bool weekly = expiry - FromProto(period.start_time()) < absl::Hours(8 * 24);
  return expiry + absl::Hours(24) * (weekly ? 6 : 28);
}

bool IsInBillingRetry(const Snapshot& snapshot) {
  if (snapshot.opens_period() || snapshot.has_ended()) return false;
  return IsOneOf(snapshot.type, {"DID_FAIL_TO_RENEW", "GRACE_PERIOD_EXPIRED"}) ||
         snapshot.status == kStatusBillingRetry || snapshot.renewal["isInBillingRetryPeriod"].is_true();
}

std::optional<bool> WillRenew(const Snapshot& snapshot) {
  if (snapshot.has_ended() || snapshot.subtype == "AUTO_RENEW_DISABLED") return false;
  const std::optional<int64_t> setting = snapshot.renewal["autoRenewStatus"].integer();
  return setting ? std::optional(*setting == 1) : std::nullopt;
}

// Says what follows a subscription's period.
void SetOutlook(const Snapshot& snapshot, StoreEvent& period) {
  const std::optional<bool> will_renew = WillRenew(snapshot);
  if (will_renew) period.set_will_renew(*will_renew);
  const absl::string_view next = snapshot.renewal["autoRenewProductId"].text();
  if (will_renew != false && next != period.product_id()) period.set_next_product_id(IfUsable(next));

  const std::optional<absl::Time> grace_end = GraceEnd(snapshot, period);
  if (grace_end) *period.mutable_grace_expire_time() = ToProto(*grace_end);
  const bool in_grace = grace_end && *grace_end > FromProto(period.event_time());
  if (!in_grace && IsInBillingRetry(snapshot)) period.set_suspension(StoreEvent::ON_HOLD);
}

// Makes the event a PURCHASE, unless the snapshot tells nothing about the period.
void SetTerms(const Snapshot& snapshot, StoreEvent& event) {
  const bool extra_seats = apple::MayBeExtraSeats(snapshot.transaction) && !snapshot.opens_period();
  if (extra_seats && !snapshot.type.empty() &&
      !IsOneOf(snapshot.type, {"DID_FAIL_TO_RENEW", "GRACE_PERIOD_EXPIRED", "EXPIRED", "RENEWAL_EXTENDED"})) {
    return;
  }
  apple::SetPurchase(snapshot.transaction, event);
  if (snapshot.opens_period()) {
    event.set_player_started(snapshot.type != "DID_RENEW" && !apple::IsShared(snapshot.transaction));
  }
  if (extra_seats) {
    // An item of its own can give the group more time without granting again, or cutting the period short.
    event.set_item_id("seats");
    event.set_access_only(true);
    event.clear_player_started();
    event.clear_price_micros();
    event.clear_price_currency();
  }
  if (event.has_expire_time()) SetOutlook(snapshot, event);
}

StoreEvent AppleNotice(const std::string& bundle_id, v1::Environment environment, absl::Time signed_time) {
  StoreEvent event;
  event.set_store(v1::APP_STORE);
  event.set_environment(environment);
  event.set_app_id(bundle_id);
  *event.mutable_event_time() = ToProto(signed_time);
  event.set_type(StoreEvent::NOTICE);
  return event;
}

// A refund or a reversal, followed by the terms and owner of its transaction, which the service may never
// have seen. They rank as a receipt does, so they lift no revocation and replace nothing that a notification
// said.
Events WithTerms(const Json& transaction, StoreEvent refund) {
  const bool moves_money =
      refund.type() == StoreEvent::REFUND || refund.type() == StoreEvent::REFUND_REVERSED;
  if (!moves_money || apple::MayBeExtraSeats(transaction) || transaction["productId"].text().empty())
    return {std::move(refund)};
  StoreEvent terms = AppleNotice(refund.app_id(), refund.environment(), FromProto(refund.event_time()));
  terms.set_event_id(refund.event_id() + "/terms");
  terms.set_store_type(refund.store_type());
  terms.set_from_receipt(true);
  apple::SetIds(transaction, terms);
  apple::SetPurchase(transaction, terms);
  return {std::move(refund), std::move(terms)};
}

// `event` has the ids and the time.
Events MapSnapshot(const Snapshot& snapshot, StoreEvent event) {
  if (!apple::IsRevoked(snapshot.transaction)) {
    SetTerms(snapshot, event);
    return {std::move(event)};
  }
  // Whether a refunded subscription will renew is still news. The two events have the same time, so the
  // PURCHASE lifts no revocation. It goes second, so that it never grants even for a moment.
  StoreEvent terms = event;
  terms.set_event_id(event.event_id() + "/terms");
  terms.clear_raw_payload();
  SetTerms(snapshot, terms);
  apple::SetRevocation(snapshot.transaction, event);
  if (!terms.has_expire_time()) return WithTerms(snapshot.transaction, std::move(event));
  return {std::move(event), std::move(terms)};
}

// Nine tenths of a signed payload are three copies of certificates that are the same every time.
std::string Decoded(const AppleNotification& notification) {
  const std::string payload = notification.payload.Dump({"signedTransactionInfo", "signedRenewalInfo"});
  return absl::StrCat(R"({"notification":)", payload, R"(,"transaction":)", notification.transaction.Dump(),
                      R"(,"renewal":)", notification.renewal.Dump(), "}");
}

// A notice about a transaction that came without a notification.
absl::StatusOr<StoreEvent> TransactionNotice(const Json& transaction) {
  const std::optional<absl::Time> signed_time = transaction["signedDate"].time();
  if (!signed_time || transaction["transactionId"].text().empty() ||
      transaction["productId"].text().empty()) {
    return Malformed("a transaction needs its transactionId, productId and signedDate");
  }
  StoreEvent event =
      AppleNotice(transaction["bundleId"].string(), AppleEnvironment(transaction), *signed_time);
  apple::SetIds(transaction, event);
  return event;
}

}  // namespace

v1::Environment AppleEnvironment(const Json& payload) {
  const absl::string_view name = payload["environment"].text();
  return name == "Production" ? v1::PRODUCTION
         : name == "Sandbox"  ? v1::SANDBOX
                              : v1::ENVIRONMENT_UNSPECIFIED;
}

absl::StatusOr<Events> MapAppleNotification(const AppleNotification& notification) {
  const Json& payload = notification.payload;
  const Json& transaction = notification.transaction;
  const std::optional<absl::Time> signed_time = payload["signedDate"].time();
  if (!signed_time || payload["notificationUUID"].text().empty()) {
    return Malformed("a notification needs its notificationUUID and signedDate");
  }
  const absl::string_view type = payload["notificationType"].text();
  const absl::string_view subtype = payload["subtype"].text();
  StoreEvent event = AppleNotice(notification.bundle_id, notification.environment, *signed_time);
  event.set_event_id(payload["notificationUUID"].string());
  event.set_store_type(IfUsable(absl::StrCat(type, subtype.empty() ? "" : "/", subtype)));
  SetRawPayload(Decoded(notification), event);
  if (!transaction.present()) return Events{std::move(event)};

  apple::SetIds(transaction, event);
  if (IsOneOf(subtype, {"INCREASE_QUANTITY", "DECREASE_QUANTITY"})) return Events{std::move(event)};
  if (IsOneOf(type, {"ONE_TIME_CHARGE", "SUBSCRIBED", "DID_RENEW", "DID_CHANGE_RENEWAL_PREF",
                     "OFFER_REDEEMED", "DID_CHANGE_RENEWAL_STATUS", "DID_FAIL_TO_RENEW",
                     "GRACE_PERIOD_EXPIRED", "EXPIRED", "PRICE_INCREASE", "RENEWAL_EXTENDED"})) {
    return MapSnapshot(
        {transaction, notification.renewal, payload["data"]["status"].integer(), type, subtype},
        std::move(event));
  }
  if (type == "REFUND") {
    subtype == "SEATS" ? apple::SetSeatRefund(transaction, event) : apple::SetRefund(transaction, event);
  } else if (type == "REFUND_REVERSED") {
    event.set_type(StoreEvent::REFUND_REVERSED);
    // An earlier refund of some seats may still stand.
    if (apple::HasRefundedSeats(transaction)) apple::SetSeatRefund(transaction, event);
  } else if (type == "REFUND_DECLINED") {
    event.set_type(StoreEvent::REFUND_DECLINED);
  } else if (type == "REVOKE") {
    event.set_type(StoreEvent::REVOKE);
  } else if (type == "CONSUMPTION_REQUEST") {
    event.set_type(StoreEvent::CONSUMPTION_REQUEST);
    event.set_response_token(event.order_id());
    const absl::Duration allowed =
        notification.environment == v1::SANDBOX ? absl::Minutes(5) : absl::Hours(12);
    *event.mutable_respond_by_time() = ToProto(*signed_time + allowed);
  }
  return WithTerms(transaction, std::move(event));
}

absl::StatusOr<Events> MapAppleReceipt(const Json& transaction) {
  ASSIGN_OR_RETURN(StoreEvent purchase, TransactionNotice(transaction));
  Events events;
  if (apple::IsRevoked(transaction) || apple::HasRefundedSeats(transaction)) {
    StoreEvent& revocation = events.emplace_back(purchase);
    apple::SetRevocation(transaction, revocation);
    // Dated so that every notification about it is later.
    if (const auto time = transaction["revocationDate"].time())
      *revocation.mutable_event_time() = ToProto(*time);
  }
  if (!apple::MayBeExtraSeats(transaction)) apple::SetPurchase(transaction, purchase);
  SetRawPayload(absl::StrCat(R"({"transaction":)", transaction.Dump(), "}"), purchase);
  events.push_back(std::move(purchase));
  return events;
}

absl::StatusOr<Events> MapAppleHistoryRecord(const Json& transaction) {
  ASSIGN_OR_RETURN(Events events, MapAppleReceipt(transaction));
  const std::string content = Fingerprint(transaction.Dump({"signedDate"}));
  for (StoreEvent& event : events) {
    event.set_event_id(absl::StrCat("history:", content, "/", StoreEvent::Type_Name(event.type())));
    event.set_store_type("TRANSACTION_HISTORY");
    event.set_from_receipt(event.type() == StoreEvent::PURCHASE);
  }
  return events;
}

absl::StatusOr<Events> MapAppleStatus(const Json& transaction, const Json& renewal,
                                      std::optional<int64_t> status) {
  ASSIGN_OR_RETURN(StoreEvent event, TransactionNotice(transaction));
  const absl::Time time = FromProto(event.event_time());
  *event.mutable_event_time() = ToProto(std::max(time, renewal["signedDate"].time().value_or(time)));
  const std::string payload = absl::StrCat(R"({"status":)", status.value_or(0), R"(,"transaction":)",
                                           transaction.Dump(), R"(,"renewal":)", renewal.Dump(), "}");
  // The id covers signedDate, because a subscription can return to a state that it had before.
  event.set_event_id("status:" + Fingerprint(payload));
  event.set_store_type("SUBSCRIPTION_STATUS");
  SetRawPayload(payload, event);
  return MapSnapshot({transaction, renewal, status}, std::move(event));
}

}  // namespace entitled::edge
