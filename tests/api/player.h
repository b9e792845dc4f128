#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "client/client.h"
#include "tests/api/messages.h"
#include "tests/support/builders.h"

namespace entitled::test {

// One currency of an account.
struct Wallet {
  int64_t paid = 0;
  int64_t free = 0;
  int64_t debt = 0;

  bool operator==(const Wallet&) const = default;
  friend void PrintTo(const Wallet& wallet, std::ostream* out) {
    *out << "paid " << wallet.paid << ", free " << wallet.free << ", debt " << wallet.debt;
  }
};

inline Wallet Paid(int64_t amount) { return {.paid = amount}; }
inline Wallet Free(int64_t amount) { return {.free = amount}; }
inline Wallet Debt(int64_t amount) { return {.debt = amount}; }

// An account in production, and short forms of the calls about it. Those that return no status throw on
// failure.
class Player {
 public:
  explicit Player(Client client, std::string id = UniqueId("player"))
      : client_(std::move(client)), id_(std::move(id)) {}

  const std::string& id() const { return id_; }

  // A request with this account's id and these other fields.
  template <typename... Values>
  Fields Says(absl::string_view format = "", const Values&... values) const {
    return Fields("account_id: '$0' $1", id_, absl::Substitute(format, values...));
  }

  // A new purchase, not yet delivered.
  Event Purchase(const std::string& product_id = "gems_100") const {
    return Event(PurchaseEvent(id_, product_id));
  }
  // The same, delivered.
  Event Buy(const std::string& product_id = "gems_100") const;

  // These two return the request's id.
  std::string Spend(int64_t amount, const std::string& currency = "gem") const;
  std::string Grant(int64_t amount, const std::string& currency = "gem") const;
  absl::Status Reverse(const std::string& spend_request_id) const;
  v1::Purchase Receive(const Event& purchase) const;
  absl::Status Absorb(const Player& guest) const;
  void Erase() const { Must(client_.EraseAccount(Says())); }

  Wallet Holds(const std::string& currency = "gem") const;
  v1::CheckEntitlementResponse Access(const std::string& entitlement) const;
  std::vector<v1::Entry> Entries() const;
  std::vector<v1::Transaction> Transactions() const;
  std::vector<v1::RefundRequest> RefundRequests() const;
  v1::GetEarningsResponse Earnings() const { return Must(client_.GetEarnings(Says())); }
  v1::AuditAccountResponse Audit() const { return Must(client_.AuditAccount(Says())); }

 private:
  Client client_;
  std::string id_;
};

inline auto IsInactive() { return Has("state: INACTIVE"); }
inline auto IsActiveUntil(double day) { return Has("state: ACTIVE expire_time $0", DayText(day)); }

// The changes from `cursor` to the feed's end. Moves the cursor there.
std::vector<v1::Change> ReadFeed(const Client& client, std::string& cursor, int page_size = 0);

}  // namespace entitled::test
