#include <algorithm>

#include "absl/strings/ascii.h"
#include "tests/edge/stores/mock_apple.h"

// The endpoints of the mock that show a customer's purchases as they stand.
namespace entitled::test {

void MockApple::Put(const json& transaction, const std::string& order_id) {
  const std::lock_guard lock(mutex_);
  transactions_[transaction.at("transactionId")] = transaction;
  if (!order_id.empty()) transaction_ids_by_order_.emplace(order_id, transaction.at("transactionId"));
}

void MockApple::SetStatus(const json& transaction, int status, const json& renewal) {
  const std::lock_guard lock(mutex_);
  statuses_[transaction.at("originalTransactionId")] = {status, renewal};
}

const json* MockApple::Find(const std::string& environment, const std::string& id, Response& response) const {
  const auto found = transactions_.find(id);
  if (found != transactions_.end() && found->second.at("environment") == environment) return &found->second;
  const bool well_formed = std::all_of(id.begin(), id.end(), absl::ascii_isdigit);
  Reply(response, well_formed ? 404 : 400, {{"errorCode", well_formed ? 4040010 : 4000006}});
  return nullptr;
}

std::vector<json> MockApple::OfSameCustomer(const json& transaction) const {
  std::vector<json> all;
  for (const auto& [id, other] : transactions_) {
    if (other.value("appAccountToken", "") == transaction.value("appAccountToken", "") &&
        other.at("environment") == transaction.at("environment")) {
      all.push_back(other);
    }
  }
  return all;
}

std::string MockApple::SignNow(const json& transaction) const {
  return signer_.Sign(Patched(transaction, {{"signedDate", NextSignedDate()}}));
}

void MockApple::ServeTransaction(const std::string& environment, const Request& request, Response& response) {
  if (!Authorized(request, response)) return;
  if (const json* transaction = Find(environment, request.matches[1], response)) {
    Reply(response, 200, {{"signedTransactionInfo", SignNow(*transaction)}});
  }
}

void MockApple::ServeTransactions(const std::string& environment, const Request& request,
                                  Response& response) {
  constexpr size_t kPageSize = 20;
  if (!Authorized(request, response)) return;
  const json* asked = Find(environment, request.matches[1], response);
  if (asked == nullptr) return;
  std::vector<json> all = OfSameCustomer(*asked);
  if (request.get_param_value("productType") == "AUTO_RENEWABLE") {
    std::erase_if(all, [](const json& transaction) { return !transaction.contains("expiresDate"); });
  }
  const size_t first = request.has_param("revision") ? std::stoul(request.get_param_value("revision")) : 0;
  const size_t end = std::min(first + kPageSize, all.size());
  // The last page has a revision too.
  json page = {{"bundleId", bundle_id_},
               {"environment", environment},
               {"hasMore", end < all.size()},
               {"revision", std::to_string(end) + "_+&"},
               {"signedTransactions", json::array()}};
  for (size_t i = first; i < end; ++i) page["signedTransactions"].push_back(SignNow(all[i]));
  Reply(response, 200, page);
}

void MockApple::ServeStatuses(const std::string& environment, const Request& request, Response& response) {
  if (!Authorized(request, response)) return;
  const json* asked = Find(environment, request.matches[1], response);
  if (asked == nullptr) return;
  std::map<std::string, json> last_periods;
  for (const json& transaction : OfSameCustomer(*asked)) {
    if (transaction.contains("expiresDate"))
      last_periods[transaction.at("originalTransactionId")] = transaction;
  }
  json groups = json::array();
  for (const auto& [id, period] : last_periods) {
    const json last = {{"originalTransactionId", id},
                       {"status", statuses_[id].status},
                       {"signedTransactionInfo", SignNow(period)},
                       {"signedRenewalInfo", signer_.Sign(AppleRenewalInfo(period, statuses_[id].renewal))}};
    groups.push_back({{"subscriptionGroupIdentifier", period.at("subscriptionGroupIdentifier")},
                      {"lastTransactions", json::array({last})}});
  }
  Reply(response, 200, {{"bundleId", bundle_id_}, {"environment", environment}, {"data", groups}});
}

// An unknown order is a success with the status 1.
void MockApple::ServeOrder(const Request& request, Response& response) {
  if (!Authorized(request, response)) return;
  json answer = {{"status", 1}};
  for (const auto& [order_id, transaction_id] : transaction_ids_by_order_) {
    if (order_id != request.matches[1].str()) continue;
    answer["status"] = 0;
    answer["signedTransactions"].push_back(SignNow(transactions_.at(transaction_id)));
  }
  Reply(response, 200, answer);
}

}  // namespace entitled::test
