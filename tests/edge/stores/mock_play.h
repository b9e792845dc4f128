#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/edge/stores/mock_server.h"
#include "tests/edge/stores/play_data.h"
#include "tests/support/files.h"

namespace entitled::test {

// The Play Developer API of one app, with Google's token and key servers.
// Its routes are keys, token, product, subscription, order, orders (a batch), catalog, voided, acknowledge,
// consume and review.
class MockPlay : public MockServer {
 public:
  MockPlay();
  ~MockPlay() { Stop(); }

  const std::string& package_name() const { return package_name_; }
  std::vector<std::string> Flags() const;

  // The token that Pub/Sub puts on a push. The key is that of RsaKey, and only the published one is good.
  static std::string PushToken(const json& claims_patch = {}, int key = 0, const json& header_patch = {});
  void PublishKey(int key);

  // Adds or replaces the token and its orders. An acknowledgement that it has had stays.
  void Put(const PlaySale& sale);
  // From now on the token is answered with 410.
  void Forget(const PlaySale& sale);
  void AddVoidedRow(const PlaySale& sale, const json& patch = {});
  void RevokeAccessTokens();

  bool Acknowledged(const PlaySale& sale) const;
  bool Consumed(const PlaySale& sale) const;
  // The accepted reviews, by order id.
  std::map<std::string, json> Reviews() const;

 private:
  httplib::Server::Handler ApiRoute(const std::string& name, const httplib::Server::Handler& handler);
  static void Refuse(Response& response, int status, const std::string& reason);
  // Null, with an error in `response`, unless the token is known and of this kind.
  const PlaySale* Find(const std::string& token, bool subscription, Response& response) const;
  void ServeKeys(const Request& request, Response& response) const;
  void GrantToken(const Request& request, Response& response);
  void ServeState(bool subscription, const Request& request, Response& response) const;
  void ServeOrder(const Request& request, Response& response) const;
  void ServeOrders(const Request& request, Response& response) const;
  // Null if there is no such order.
  const json* FindOrder(const std::string& id) const;
  void ServeProduct(const Request& request, Response& response) const;
  void ServeVoided(const Request& request, Response& response) const;
  void TakeAcknowledgement(const Request& request, Response& response);
  void TakeConsumption(const Request& request, Response& response);
  void TakeReview(const Request& request, Response& response);

  const std::string package_name_;
  const TempFolder folder_;
  int published_key_ = 0;
  std::set<std::string> access_tokens_;
  std::map<std::string, PlaySale> sales_;
  std::set<std::string> forgotten_;
  std::set<std::string> acknowledged_;
  std::set<std::string> consumed_;
  std::vector<json> voided_;
  std::map<std::string, json> reviews_;
};

}  // namespace entitled::test
