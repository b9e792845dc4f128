#include "tests/api/player.h"

#include "tests/support/server.h"

namespace entitled::test {

Event Player::Buy(const std::string& product_id) const {
  Event purchase = Purchase(product_id);
  Ingest(client_, *purchase);
  return purchase;
}

std::string Player::Spend(int64_t amount, const std::string& currency) const {
  const auto request = AmountRequest<v1::SpendRequest>(id_, amount, currency);
  Must(client_.Spend(request));
  return request.request_id();
}

std::string Player::Grant(int64_t amount, const std::string& currency) const {
  const auto request = AmountRequest<v1::GrantRequest>(id_, amount, currency);
  Must(client_.Grant(request));
  return request.request_id();
}

absl::Status Player::Reverse(const std::string& spend_request_id) const {
  return client_.ReverseSpend(Says("spend_request_id: '$0'", spend_request_id)).status();
}

v1::Purchase Player::Receive(const Event& purchase) const {
  return Must(client_.AssignPurchase(Says(purchase.PurchaseKey()))).purchase();
}

absl::Status Player::Absorb(const Player& guest) const {
  return client_.MergeAccounts(Says("guest_account_id: '$0'", guest.id())).status();
}

Wallet Player::Holds(const std::string& currency) const {
  const v1::GetBalancesResponse response = Must(client_.GetBalances(Says()));
  for (const v1::Balance& balance : response.balances()) {
    if (balance.currency() != currency) continue;
    EXPECT_EQ(balance.available(), balance.paid() + balance.free());
    EXPECT_TRUE(balance.available() == 0 || balance.debt() == 0) << balance.ShortDebugString();
    return {balance.paid(), balance.free(), balance.debt()};
  }
  throw std::invalid_argument("no balance in " + currency);
}

v1::CheckEntitlementResponse Player::Access(const std::string& entitlement) const {
  return Must(client_.CheckEntitlement(Says("entitlement: '$0'", entitlement)));
}

std::vector<v1::Entry> Player::Entries() const { return ALL_PAGES(client_, ListEntries, entries, Says()); }

std::vector<v1::Transaction> Player::Transactions() const {
  return ALL_PAGES(client_, ListPurchases, transactions, Says());
}

std::vector<v1::RefundRequest> Player::RefundRequests() const {
  return ALL_PAGES(client_, ListRefundRequests, refund_requests, Says());
}

std::vector<v1::Change> ReadFeed(const Client& client, std::string& cursor, int page_size) {
  std::vector<v1::Change> changes;
  for (bool caught_up = false; !caught_up;) {
    const auto page = Must(client.ListChanges(Fields("cursor: '$0' page_size: $1", cursor, page_size)));
    changes.insert(changes.end(), page.changes().begin(), page.changes().end());
    cursor = page.next_cursor();
    caught_up = page.caught_up();
  }
  return changes;
}

}  // namespace entitled::test
