#pragma once

#include <string>

#include "tests/edge/stores/edge.h"
#include "tests/support/builders.h"

// What the shared server says after the edge has done its work.
namespace entitled::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

inline const Client& Service() { return Server::Shared().client(); }

inline int64_t Gems(const std::string& account, v1::Environment environment = v1::PRODUCTION) {
  return NetBalance(Service(), account, "gem", environment);
}

inline v1::Access::State AccessTo(const std::string& entitlement, const std::string& account) {
  v1::CheckEntitlementRequest request;
  request.set_account_id(account);
  request.set_entitlement(entitlement);
  return Must(Service().CheckEntitlement(request)).state();
}

inline std::vector<int64_t> GemEntries(const std::string& account) {
  v1::ListEntriesRequest request;
  request.set_account_id(account);
  const v1::ListEntriesResponse page = Must(Service().ListEntries(request));
  std::vector<int64_t> deltas;
  for (const v1::Entry& entry : page.entries()) {
    if (entry.currency() == "gem") deltas.push_back(entry.delta());
  }
  return deltas;
}

// What the creator of dragon_pack has had taken back, by all tests together.
inline int64_t ReversedShares() {
  const auto totals =
      Must(Service().GetEarnings(FromJson<v1::GetEarningsRequest>(R"({"account_id": "creator-1"})")));
  return totals.earnings().empty() ? 0 : totals.earnings(0).reversed_micros();
}

inline absl::StatusOr<v1::GetEventResponse> FindEvent(v1::Store store, const std::string& app_id,
                                                      const std::string& event_id) {
  v1::GetEventRequest request;
  request.set_store(store);
  request.set_app_id(app_id);
  request.set_event_id(event_id);
  return Service().GetEvent(request);
}

inline bool RequestIsAnswered(const std::string& account) {
  v1::ListRefundRequestsRequest request;
  request.set_account_id(account);
  request.set_state(v1::RefundRequest::ANSWERED);
  return Must(Service().ListRefundRequests(request)).refund_requests_size() == 1;
}

inline void Consent(const std::string& account, v1::Environment environment = v1::PRODUCTION) {
  v1::SetConsentRequest request;
  request.set_account_id(account);
  request.set_environment(environment);
  request.set_consented(true);
  Must(Service().SetConsent(request));
}

inline std::string Buyer(const json& transaction) { return transaction.at("appAccountToken"); }

}  // namespace entitled::test
