// A game server's shop: it checks a player's access, then sells a sword for gems.
// usage: game_server ACCOUNT ORDER_ID

#include <cstdlib>
#include <iostream>
#include <string>

#include "client/client.h"

namespace {

namespace v1 = entitled::v1;

std::string Setting(const char* name, const std::string& fallback = "") {
  const char* value = std::getenv(name);
  return value == nullptr ? fallback : value;
}

absl::Status Welcome(const entitled::Client& client, const std::string& player) {
  v1::CheckEntitlementRequest request;
  request.set_account_id(player);
  request.set_entitlement("no_ads");
  ASSIGN_OR_RETURN(const v1::CheckEntitlementResponse access, client.CheckEntitlement(request));
  // A player in GRACE keeps access while the store retries their payment.
  const bool has_access = access.state() == v1::Access::ACTIVE || access.state() == v1::Access::GRACE;
  std::cout << "Ads are " << (has_access ? "off" : "on") << ".\n";
  return absl::OkStatus();
}

absl::Status SellSword(const entitled::Client& client, const std::string& player,
                       const std::string& order_id) {
  v1::SpendRequest request;
  // The game's own id for the order. Whoever sends it again, even after a restart, gets the first answer.
  request.set_request_id(order_id);
  request.set_account_id(player);
  request.set_reason("sword");
  v1::Amount& price = *request.add_amounts();
  price.set_currency("gem");
  price.set_amount(40);

  const absl::StatusOr<v1::SpendResponse> spent = client.Spend(request);
  if (entitled::ReasonOf(spent.status()) == "INSUFFICIENT_FUNDS") {
    std::cout << "Not enough gems.\n";
    return absl::OkStatus();
  }
  // After a timeout the gems may or may not be gone. Keep the order open, and send it again later.
  RETURN_IF_ERROR(spent.status());
  for (const v1::Balance& balance : spent->balances()) {
    if (balance.currency() == "gem") std::cout << "Sold a sword. Gems left: " << balance.available() << "\n";
  }
  return absl::OkStatus();
}

absl::Status Serve(const std::string& player, const std::string& order_id) {
  entitled::ClientOptions options;
  options.address = Setting("ENTITLED_SERVER", options.address);
  options.tls = {Setting("ENTITLED_TLS_CA"), Setting("ENTITLED_TLS_CERT"), Setting("ENTITLED_TLS_KEY")};
  options.deadline = absl::Seconds(10);
  // Open one client, and share it among all your threads.
  ASSIGN_OR_RETURN(const entitled::Client client, entitled::Client::Open(options));
  RETURN_IF_ERROR(Welcome(client, player));
  return SellSword(client, player, order_id);
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 3 ? Serve(argv[1], argv[2]) : absl::InvalidArgumentError("usage: game_server ACCOUNT ORDER_ID");
  if (!status.ok()) std::cerr << status << "\n";
  return status.ok() ? 0 : 1;
}
