#pragma once

#include <openssl/ocsp.h>

#include <map>
#include <string>
#include <vector>

#include "tests/edge/stores/apple_data.h"
#include "tests/edge/stores/mock_server.h"
#include "tests/support/files.h"

namespace entitled::test {

struct OcspAnswer {
  int leaf_status = V_OCSP_CERTSTATUS_GOOD;
  int intermediate_status = V_OCSP_CERTSTATUS_GOOD;
  absl::Time next_update = absl::Now() + absl::Hours(12);
  // The default is a responder that the certificate's issuer has certified, as Apple's are.
  const Identity* responder = nullptr;
};

// The DER response to a DER request about the signer's leaf or intermediate.
std::string AnswerOcsp(const AppleSigner& signer, const std::string& request, const OcspAnswer& answer = {});

// The App Store Server API of one app in both environments, and the OCSP responder of its chain.
// Its routes are ocsp, order, and these, which the sandbox has with sandbox_ in front: history, consumption,
// transaction, transactions and statuses. A customer is whoever has one appAccountToken.
class MockApple : public MockServer {
 public:
  MockApple();
  ~MockApple() { Stop(); }

  const std::string& bundle_id() const { return bundle_id_; }
  const AppleSigner& signer() const { return signer_; }

  // All that an edge needs to take webhooks, and then those and what it needs to call the API.
  std::vector<std::string> WebhookFlags() const;
  std::vector<std::string> Flags() const;

  // The signer is this mock's own by default.
  void AddToHistory(const json& notification, bool delivered = false, const AppleSigner* signer = nullptr);

  // Makes the API know a transaction, or changes one that it knows. The order id is the one in the player's
  // e-mail.
  void Put(const json& transaction, const std::string& order_id = "");
  // What Get All Subscription Statuses says beside a subscription's last transaction. Until then it is
  // active.
  void SetStatus(const json& transaction, int status, const json& renewal = {});

  // The accepted consumption information, by transaction id.
  std::map<std::string, json> Consumption() const;

 private:
  struct Record {
    json notification;
    std::string signed_payload;
    bool delivered = false;
  };

  struct Status {
    int status = 1;
    json renewal;
  };

  // Answers with an error and returns null, unless the environment has the transaction.
  const json* Find(const std::string& environment, const std::string& id, Response& response) const;
  // All the transactions of that transaction's customer.
  std::vector<json> OfSameCustomer(const json& transaction) const;
  std::string SignNow(const json& transaction) const;
  void ServeTransaction(const std::string& environment, const Request& request, Response& response);
  void ServeTransactions(const std::string& environment, const Request& request, Response& response);
  void ServeStatuses(const std::string& environment, const Request& request, Response& response);
  void ServeOrder(const Request& request, Response& response);
  void AddApi(const std::string& environment, const std::string& route_prefix);
  bool Authorized(const Request& request, Response& response) const;
  void ServeHistory(const std::string& environment, const Request& request, Response& response);
  void TakeConsumption(const Request& request, Response& response);

  const std::string bundle_id_;
  const AppleSigner signer_;
  const TestKey api_key_ = NewEcKey();
  const TempFolder folder_;
  std::vector<Record> history_;
  std::map<std::string, std::string> query_by_page_token_;
  std::map<std::string, json> consumption_;
  // By transactionId, which rises with time.
  std::map<std::string, json> transactions_;
  std::multimap<std::string, std::string> transaction_ids_by_order_;
  // By originalTransactionId.
  std::map<std::string, Status> statuses_;
};

}  // namespace entitled::test
