#include "edge/apple/mapping.h"

#include <algorithm>
#include <initializer_list>

#include "common/proto_time.h"
#include "edge/base/errors.h"

namespace entitled::edge {
namespace {

using v1::StoreEvent;

bool IsOneOf(absl::string_view word, std::initializer_list<absl::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool AutoRenews(const Json& transaction) {
  return transaction["type"].text() == "Auto-Renewable Subscription";
}

bool IsShared(const Json& transaction) {
  return IsOneOf(transaction["inAppOwnershipType"].text(), {"FAMILY_SHARED", "ASSIGNED"});
}

// Once seats are added, Apple marks the period's first transaction and the extra ones alike.
bool MayBeExtraSeats(const Json& transaction) { return transaction["additionalTransactionReason"].present(); }

bool IsRevoked(const Json& transaction) {
  // An upgrade can date the end of the old period without being a refund of it.
  return transaction["revocationDate"].present() &&
         (transaction["revocationType"].present() || !transaction["isUpgraded"].is_true());
}

void Identify(const Json& transaction, StoreEvent& event) {
  const Json id = transaction["transactionId"];
  const Json original = transaction["originalTransactionId"];
  event.set_purchase_id((original.present() ? original : id).string());
  event.set_order_id(id.string());
  // A restore has a new transactionId, so that cannot be what tells payments apart.
  if (AutoRenews(transaction)) {
    const Json period = transaction["webOrderLineItemId"];
    event.set_transaction_id((period.text().empty() ? id : period).string());
  }
  event.set_account_id(absl::AsciiStrToLower(IfUsable(transaction["appAccountToken"].text())));
}

// `price` is for the whole quantity, except that a group's is the mean of its seats.
std::optional<int64_t> PriceMicros(const Json& transaction) {
  const std::vector<Json> tiers = transaction["multiSeatInfo"]["priceTiers"].items();
  if (tiers.empty()) return Scaled(transaction["price"].integer(), 1000);
  int64_t total = 0;
  for (const Json& tier : tiers) {
    const auto micros = Scaled(Scaled(tier["price"].integer(), tier["quantity"].integer().value_or(1)), 1000);
    if (!micros || total > limits::kAmount) return std::nullopt;
    total += *micros;
  }
  return total;
}

void SetTerms(const Json& transaction, StoreEvent& event) {
  event.set_type(StoreEvent::PURCHASE);
  event.set_product_id(transaction["productId"].string());
  event.set_country(IfUsable(transaction["storefront"].text()));
  event.set_access_only(IsShared(transaction));
  if (const Json previous = transaction["previousOriginalTransactionId"];
      previous.text() != event.purchase_id()) {
    event.set_replaces_purchase_id(previous.string());
  }
  std::optional<absl::Time> start = transaction["purchaseDate"].time();
  std::optional<int64_t> price = IsShared(transaction) ? std::nullopt : PriceMicros(transaction);
  if (AutoRenews(transaction)) {
    if (const auto expiry = transaction["expiresDate"].time())
      *event.mutable_expire_time() = ToProto(*expiry);
    if (transaction["offerDiscountType"].text() == "FREE_TRIAL" || price == 0) event.set_access_only(true);
  } else {
    if (const auto quantity = transaction["quantity"].integer()) event.set_quantity(*quantity);
    // A restore must not move a pass, nor take back a creator's share.
    if (event.order_id() != event.purchase_id()) {
      if (const auto original = transaction["originalPurchaseDate"].time()) start = original;
      if (price == 0) price.reset();
    }
  }
  if (start) *event.mutable_start_time() = ToProto(*start);
  SetPrice(price, transaction["currency"].text(), event);
}

void SetRefund(const Json& transaction, StoreEvent& event) {
  event.set_type(StoreEvent::REFUND);
  const std::optional<int64_t> part = transaction["revocationPercentage"].integer();
  if (part && transaction["revocationType"].text() != "REFUND_FULL") {
    event.set_refunded_milli_percent(
        static_cast<int32_t>(std::clamp<int64_t>(*part, 0, limits::kWholeMilliPercent)));
  }
}

void SetRevocation(const Json& transaction, StoreEvent& event) {
  if (IsShared(transaction) ||
      IsOneOf(transaction["revocationType"].text(), {"FAMILY_REVOKE", "ASSIGNMENT_REVOKE"})) {
    event.set_type(StoreEvent::REVOKE);
  } else {
    SetRefund(transaction, event);
  }
}

// For the types that show the transaction as it stands.
void SetSnapshot(const AppleNotification& notification, absl::string_view type, absl::string_view subtype,
                 StoreEvent& event) {
  const Json& transaction = notification.transaction;
  // As a PURCHASE it would lift the revocation that it shows.
  if (IsRevoked(transaction)) return SetRevocation(transaction, event);

  const bool opens_period = IsOneOf(type, {"SUBSCRIBED", "DID_RENEW"}) || subtype == "UPGRADE";
  const bool extra_seats = MayBeExtraSeats(transaction) && !opens_period;
  if (extra_seats &&
      !IsOneOf(type, {"DID_FAIL_TO_RENEW", "GRACE_PERIOD_EXPIRED", "EXPIRED", "RENEWAL_EXTENDED"})) {
    return;
  }
  SetTerms(transaction, event);
  if (extra_seats) {
    // A line of its own can give the group more time without granting, or cutting the period short.
    event.set_item_id("seats");
    event.set_access_only(true);
    event.clear_price_micros();
    event.clear_price_currency();
  }
  const std::optional<absl::Time> grace = notification.renewal["gracePeriodExpiresDate"].time();
  if (grace && event.has_expire_time() && *grace > FromProto(event.expire_time()) && !opens_period &&
      !IsOneOf(type, {"GRACE_PERIOD_EXPIRED", "EXPIRED"})) {
    *event.mutable_grace_expire_time() = ToProto(*grace);
  }
}

// Nine tenths of a signed payload are three copies of certificates that are the same every time.
std::string Decoded(const AppleNotification& notification) {
  const std::string payload = notification.payload.Dump({"signedTransactionInfo", "signedRenewalInfo"});
  return absl::StrCat(R"({"notification":)", payload, R"(,"transaction":)", notification.transaction.Dump(),
                      R"(,"renewal":)", notification.renewal.Dump(), "}");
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

}  // namespace

v1::Environment AppleEnvironment(const Json& payload) {
  const absl::string_view name = payload["environment"].text();
  return name == "Production" ? v1::PRODUCTION
         : name == "Sandbox"  ? v1::SANDBOX
                              : v1::ENVIRONMENT_UNSPECIFIED;
}

absl::StatusOr<v1::StoreEvent> MapAppleNotification(const AppleNotification& notification) {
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
  if (!transaction.present()) return event;

  Identify(transaction, event);
  if (IsOneOf(subtype, {"SEATS", "INCREASE_QUANTITY", "DECREASE_QUANTITY"})) return event;
  if (IsOneOf(type, {"ONE_TIME_CHARGE", "SUBSCRIBED", "DID_RENEW", "DID_CHANGE_RENEWAL_PREF",
                     "OFFER_REDEEMED", "DID_CHANGE_RENEWAL_STATUS", "DID_FAIL_TO_RENEW",
                     "GRACE_PERIOD_EXPIRED", "EXPIRED", "PRICE_INCREASE", "RENEWAL_EXTENDED"})) {
    SetSnapshot(notification, type, subtype, event);
  } else if (type == "REFUND") {
    SetRefund(transaction, event);
  } else if (type == "REFUND_REVERSED") {
    event.set_type(StoreEvent::REFUND_REVERSED);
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
  return event;
}

absl::StatusOr<Events> MapAppleReceipt(const Json& transaction) {
  const std::optional<absl::Time> signed_time = transaction["signedDate"].time();
  if (!signed_time || transaction["transactionId"].text().empty() ||
      transaction["productId"].text().empty()) {
    return Malformed("a transaction needs its transactionId, productId and signedDate");
  }
  StoreEvent purchase =
      AppleNotice(transaction["bundleId"].string(), AppleEnvironment(transaction), *signed_time);
  Identify(transaction, purchase);
  Events events;
  if (IsRevoked(transaction)) {
    StoreEvent& revocation = events.emplace_back(purchase);
    SetRevocation(transaction, revocation);
    // Dated so that every notification about it is later.
    *revocation.mutable_event_time() = ToProto(transaction["revocationDate"].time().value_or(*signed_time));
  }
  if (!MayBeExtraSeats(transaction)) SetTerms(transaction, purchase);
  SetRawPayload(absl::StrCat(R"({"transaction":)", transaction.Dump(), "}"), purchase);
  events.push_back(std::move(purchase));
  return events;
}

}  // namespace entitled::edge
