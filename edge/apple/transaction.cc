#include "edge/apple/transaction.h"

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/proto_time.h"

namespace entitled::edge::apple {
namespace {

using v1::StoreEvent;

// Apple stamps a first payment's purchaseDate and originalPurchaseDate a moment apart.
constexpr absl::Duration kSameMoment = absl::Seconds(10);

struct SeatTier {
  int64_t seat_price_micros = 0;
  int64_t seats = 0;
};

// What a subscription's seats cost, cheapest first. One that is not a group's has one seat. Empty if a price
// is missing or out of range.
std::vector<SeatTier> SeatTiers(const Json& transaction) {
  std::vector<Json> listed = transaction["multiSeatInfo"]["priceTiers"].items();
  // The transaction's own price is the mean of its seats.
  if (listed.empty()) listed = {transaction};
  std::vector<SeatTier> tiers;
  int64_t total = 0;
  for (const Json& tier : listed) {
    const std::optional<int64_t> price = Scaled(tier["price"].integer(), 1000);
    const int64_t seats = tier["quantity"].integer().value_or(1);
    const std::optional<int64_t> cost = Scaled(price, seats);
    if (!price || !cost) return {};
    total += *cost;
    if (total > limits::kAmount) return {};
    tiers.push_back({*price, seats});
  }
  std::sort(tiers.begin(), tiers.end(),
            [](const SeatTier& a, const SeatTier& b) { return a.seat_price_micros < b.seat_price_micros; });
  return tiers;
}

int64_t PriceOfCheapest(int64_t seats, const std::vector<SeatTier>& tiers) {
  int64_t micros = 0;
  for (const SeatTier& tier : tiers) {
    const int64_t taken = std::min(seats, tier.seats);
    micros += taken * tier.seat_price_micros;
    seats -= taken;
  }
  return micros;
}

std::optional<int64_t> PriceMicros(const Json& transaction) {
  if (IsShared(transaction)) return std::nullopt;
  // A one-time purchase's price is for its whole quantity.
  if (!AutoRenews(transaction)) return Scaled(transaction["price"].integer(), 1000);
  const std::vector<SeatTier> tiers = SeatTiers(transaction);
  return tiers.empty() ? std::nullopt : std::optional(PriceOfCheapest(INT64_MAX, tiers));
}

int64_t RefundedSeats(const Json& transaction) {
  return transaction["multiSeatInfo"]["revokedSeatQuantity"].integer().value_or(0);
}

int32_t ClampedMilliPercent(double milli_percent) {
  return static_cast<int32_t>(std::lround(std::clamp<double>(milli_percent, 0, limits::kWholeMilliPercent)));
}

// Apple revokes the cheapest seats first.
int32_t MilliPercentOfRefundedSeats(const Json& transaction) {
  const std::vector<SeatTier> tiers = SeatTiers(transaction);
  int64_t part = PriceOfCheapest(RefundedSeats(transaction), tiers);
  int64_t whole = PriceOfCheapest(INT64_MAX, tiers);
  if (whole == 0) {
    part = RefundedSeats(transaction);
    whole = std::max<int64_t>(transaction["quantity"].integer().value_or(1), 1);
  }
  return ClampedMilliPercent(static_cast<double>(part) / static_cast<double>(whole) *
                             limits::kWholeMilliPercent);
}

// A restore repeats a payment under a new transactionId. The restore of a later period of a subscription
// looks just like that period, and is not recognised here.
bool IsRestore(const Json& transaction) {
  if (transaction["transactionId"].text() == PurchaseId(transaction)) return false;
  if (!AutoRenews(transaction)) return true;
  const std::optional<absl::Time> start = transaction["purchaseDate"].time();
  const std::optional<absl::Time> first_start = transaction["originalPurchaseDate"].time();
  return start && first_start && absl::AbsDuration(*start - *first_start) < kSameMoment;
}

}  // namespace

bool AutoRenews(const Json& transaction) {
  return transaction["type"].text() == "Auto-Renewable Subscription";
}

bool IsShared(const Json& transaction) {
  return IsOneOf(transaction["inAppOwnershipType"].text(), {"FAMILY_SHARED", "ASSIGNED"});
}

bool MayBeExtraSeats(const Json& transaction) { return transaction["additionalTransactionReason"].present(); }

bool IsRevoked(const Json& transaction) {
  // An upgrade can put a revocationDate on the old period without being a refund of it.
  return transaction["revocationDate"].present() &&
         (transaction["revocationType"].present() || !transaction["isUpgraded"].is_true());
}

bool HasRefundedSeats(const Json& transaction) { return RefundedSeats(transaction) > 0; }

std::string PurchaseId(const Json& transaction) {
  const Json original = transaction["originalTransactionId"];
  return (original.present() ? original : transaction["transactionId"]).string();
}

void SetIds(const Json& transaction, StoreEvent& event) {
  const Json id = transaction["transactionId"];
  event.set_purchase_id(PurchaseId(transaction));
  event.set_order_id(id.string());
  // A restore has a new transactionId, so that cannot be what tells payments apart.
  if (AutoRenews(transaction)) {
    const Json period = transaction["webOrderLineItemId"];
    event.set_transaction_id((period.text().empty() ? id : period).string());
  }
  event.set_account_id(absl::AsciiStrToLower(IfUsable(transaction["appAccountToken"].text())));
}

void SetPurchase(const Json& transaction, StoreEvent& event) {
  event.set_type(StoreEvent::PURCHASE);
  event.set_product_id(transaction["productId"].string());
  event.set_country(IfUsable(transaction["storefront"].text()));
  event.set_access_only(IsShared(transaction));
  event.set_player_started(transaction["transactionReason"].text() == "PURCHASE" && !IsShared(transaction) &&
                           !IsRestore(transaction));
  if (const Json previous = transaction["previousOriginalTransactionId"];
      previous.text() != PurchaseId(transaction)) {
    event.set_replaces_purchase_id(previous.string());
  }
  std::optional<absl::Time> start = transaction["purchaseDate"].time();
  std::optional<int64_t> price = PriceMicros(transaction);
  if (AutoRenews(transaction)) {
    if (const auto expiry = transaction["expiresDate"].time())
      *event.mutable_expire_time() = ToProto(*expiry);
    const bool is_introductory = transaction["offerType"].integer() == 1;
    event.set_trial(transaction["offerDiscountType"].text() == "FREE_TRIAL" ||
                    (is_introductory && price == 0));
    if (event.trial() || price == 0) event.set_access_only(true);
  } else {
    if (const auto quantity = transaction["quantity"].integer()) event.set_quantity(*quantity);
    // A restore has today's date and no price. It must not move a pass or pass a cutover, nor take back a
    // creator's share.
    const std::optional<absl::Time> original = transaction["originalPurchaseDate"].time();
    if (original && (IsRestore(transaction) || !start)) start = original;
    if (IsRestore(transaction) && price == 0) price.reset();
  }
  if (start) *event.mutable_start_time() = ToProto(*start);
  SetPrice(price, transaction["currency"].text(), event);
}

void SetRefund(const Json& transaction, StoreEvent& event) {
  event.set_type(StoreEvent::REFUND);
  if (const auto time = transaction["revocationDate"].time())
    *event.mutable_refund_time() = ToProto(std::min(*time, FromProto(event.event_time())));
  const std::optional<int64_t> part = transaction["revocationPercentage"].integer();
  if (part && transaction["revocationType"].text() != "REFUND_FULL") {
    event.set_refunded_milli_percent(ClampedMilliPercent(static_cast<double>(*part)));
  }
}

void SetSeatRefund(const Json& transaction, StoreEvent& event) {
  const std::optional<int64_t> stated = transaction["revocationPercentage"].integer();
  if (!stated && !HasRefundedSeats(transaction)) return;
  event.set_type(StoreEvent::REFUND);
  event.set_refunded_milli_percent(stated ? ClampedMilliPercent(static_cast<double>(*stated))
                                          : MilliPercentOfRefundedSeats(transaction));
  event.set_keep_access(true);
  event.set_keep_credits(true);
}

void SetRevocation(const Json& transaction, StoreEvent& event) {
  if (!IsRevoked(transaction)) {
    SetSeatRefund(transaction, event);
  } else if (IsShared(transaction) ||
             IsOneOf(transaction["revocationType"].text(), {"FAMILY_REVOKE", "ASSIGNMENT_REVOKE"})) {
    event.set_type(StoreEvent::REVOKE);
  } else {
    SetRefund(transaction, event);
  }
}

}  // namespace entitled::edge::apple
