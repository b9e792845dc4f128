#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>

#include "edge/base/events.h"
#include "edge/base/json.h"

// What one of Apple's transactions says, whether a notification, a receipt or the API brought it. Pure.
namespace entitled::edge::apple {

inline bool IsOneOf(absl::string_view word, std::initializer_list<absl::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool AutoRenews(const Json& transaction);

// Someone else pays for it: it is a family share or a seat in a group.
bool IsShared(const Json& transaction);

// Once a group adds seats, Apple marks the period's first transaction and the extra ones alike.
bool MayBeExtraSeats(const Json& transaction);

// It is refunded, or no longer shared.
bool IsRevoked(const Json& transaction);

// Some of a group's seats are refunded.
bool HasRefundedSeats(const Json& transaction);

// The originalTransactionId.
std::string PurchaseId(const Json& transaction);

// Sets the ids of the purchase, the transaction and the account.
void SetIds(const Json& transaction, v1::StoreEvent& event);

// Each of these sets the event's type, and the fields that go with it.
void SetPurchase(const Json& transaction, v1::StoreEvent& event);
void SetRefund(const Json& transaction, v1::StoreEvent& event);
// The group keeps its access and its currency, so only the creators' shares go back. Leaves the event as it
// is if Apple does not say how much was refunded.
void SetSeatRefund(const Json& transaction, v1::StoreEvent& event);
// For a transaction that is revoked or has refunded seats: whichever of REVOKE and the two refunds it shows.
void SetRevocation(const Json& transaction, v1::StoreEvent& event);

}  // namespace entitled::edge::apple
