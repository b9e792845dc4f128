#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "entitled/v1/common.pb.h"

namespace entitled::storage {

// The first 128 bits of a SHA-256, ordered as PostgreSQL orders a uuid. Zero means none. Keys have a fixed
// width whatever the id's length, and say nothing of an id once it is erased.
struct Digest {
  uint64_t high = 0;
  uint64_t low = 0;

  static Digest Of(std::initializer_list<absl::string_view> parts);
  // Unguessable. Rules are given one, and never make their own.
  static Digest Random();
  // Zero unless `hex` is what Hex gives.
  static Digest FromHex(absl::string_view hex);

  explicit operator bool() const { return (high | low) != 0; }
  auto operator<=>(const Digest&) const = default;
  std::string Hex() const;

  template <typename State>
  friend State AbslHashValue(State state, const Digest& digest) {
    return State::combine(std::move(state), digest.high, digest.low);
  }
};

// One store. Only an OTHER_STORE has a name.
struct StoreId {
  v1::Store kind{};
  std::string name;

  // As a policy names it: "app_store", "play_store" or its name.
  std::string Label() const;
  bool operator==(const StoreId&) const = default;
};

// A key whose last bit tells its environment, so that production and sandbox never meet.
struct BookKey : Digest {
  v1::Environment environment() const { return (low & 1) != 0 ? v1::SANDBOX : v1::PRODUCTION; }
};

struct AccountKey : BookKey {
  static AccountKey Of(v1::Environment environment, absl::string_view account_id);
  // The same id's key in the given environment.
  AccountKey In(v1::Environment environment) const;
};

struct PurchaseKey : BookKey {
  static PurchaseKey Of(const StoreId& store, v1::Environment environment, absl::string_view purchase_id);
};

// Its first 32 bits come from the transaction's id alone, the next 56 from its purchase too, and the rest
// from its item. So a payment's items sort together, and so do the payments that have one id.
struct TransactionKey : Digest {
  static TransactionKey Of(PurchaseKey purchase, absl::string_view transaction_id, absl::string_view item_id);
  // The key of the same payment with no item, which is the least of its keys.
  TransactionKey payment() const { return {{high, low & ~kItemBits}}; }

  // The least and the greatest key that a transaction with this id can have.
  static std::pair<Digest, Digest> RangeOf(absl::string_view transaction_id);

  static constexpr uint64_t kItemBits = (uint64_t{1} << 40) - 1;
};

struct EventKey : Digest {
  static EventKey Of(const StoreId& store, absl::string_view app_id, absl::string_view event_id);
};

struct RequestKey : Digest {
  static RequestKey Of(AccountKey account, absl::string_view request_id);
};

// Gives a digest the type of key that it is known to be.
template <typename Key>
Key As(const Digest& digest) {
  Key key;
  static_cast<Digest&>(key) = digest;
  return key;
}

}  // namespace entitled::storage
