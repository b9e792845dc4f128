#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "tests/model/service.h"

namespace entitled::model {

// The API does not say which opening balance a lot is from, so every paid unit of one costs the same.
inline constexpr int64_t kOpeningUnitMicros = 12'345;
inline constexpr char kOpeningPriceCurrency[] = "JPY";

// Stands for an owner whose id the service no longer tells.
inline constexpr char kErasedOwner[] = "(erased)";

// These take any message that names a purchase, or a transaction.
std::string StoreName(const auto& message) { return v1::Store_Name(message.store()) + message.store_name(); }
std::string PurchaseName(const auto& message) {
  return absl::StrCat(StoreName(message), "/", message.purchase_id());
}
std::string PaymentName(const auto& message) {
  const std::string& id = message.transaction_id();
  return absl::StrCat(PurchaseName(message), "/", id.empty() ? message.purchase_id() : id);
}
std::string TransactionName(const auto& message) {
  return absl::StrCat(PaymentName(message), "/", message.item_id());
}

using Amounts = std::map<std::string, int64_t>;  // By currency.
Amounts AmountsOf(const google::protobuf::RepeatedPtrField<v1::Amount>& amounts, int64_t times = 1);

// An account and a request id.
using RequestName = std::pair<std::string, std::string>;

struct AcceptedGrant {
  v1::GrantRequest request;
  bool reversed = false;
};

// A Spend, Exchange, Reserve or Gift.
struct AcceptedSpend {
  Amounts amounts;
  bool paid_only = false;
  std::string recipient;
  google::protobuf::RepeatedPtrField<v1::CreatorShare> creator_shares;
  std::string product_id;
  int64_t quantity = 0;
  bool reversed = false;

  std::optional<absl::Time> reserved_until;
  std::optional<Amounts> captured;  // Empty for all.
  bool released = false;

  // From the feed.
  std::map<std::string, std::vector<v1::Entry::Draw>> draws;
  int64_t position = 0;
  absl::Time time;

  bool IsOpenReservation(absl::Time now) const { return reserved_until > now && !captured && !released; }
};

// The model's input: the calls that the service accepted, and the few things that only their order decided.
struct Happenings {
  // Calls that ran at the same time may be recorded in any order, and a repeat changes nothing.
  void Record(const Message& request, const Message& response, absl::Time now);
  void Record(const v1::Change& change);

  // The account that this one was merged into or linked to, through any chain, or else itself.
  std::string Survivor(std::string account) const;
  bool IsErased(const std::string& account) const;
  const v1::Currency& CurrencyOf(const std::string& id) const;
  // By its id or one of its store_ids. Null if there is none.
  const v1::Product* ProductOf(const std::string& id) const;

  v1::Catalog catalog;
  std::map<std::string, v1::StoreEvent> events;  // By store and event id.
  // From a purchase's name to an account.
  std::map<std::string, std::string> assignments;
  std::map<std::string, std::string> claims;
  // From a guest or a store token to its account.
  std::map<std::string, std::string> merges;
  std::map<std::string, absl::Time> erasures;
  std::set<std::string> frozen;
  std::map<RequestName, AcceptedGrant> grants;
  std::map<RequestName, AcceptedSpend> spends;
  std::map<RequestName, v1::ForgiveDebtRequest> forgiven;
  std::vector<v1::OpeningBalance> opening_balances;

  // From the feed: each transaction's lot_id, and the entries that took currency back or left a debt.
  std::map<std::string, std::string> lot_ids;
  std::vector<v1::Change> take_backs;

  // Where purchases change hands: the owner of each transaction, or "" while it is parked. One that is not
  // listed belongs to an erased account.
  std::optional<std::map<std::string, std::string>> given_owners;

 private:
  void RecordSpending(const Message& request, absl::Time now);
  void RecordOwners(const Message& request, absl::Time now);
  void RecordEvent(const v1::StoreEvent& event);
};

}  // namespace entitled::model
