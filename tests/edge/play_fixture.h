#pragma once

#include <string>

#include "tests/edge/ledger.h"

namespace entitled::test {

inline MockServer::Failure PlayError(int status, const std::string& reason) {
  return {.status = status, .body = {{"error", {{"errors", json::array({{{"reason", reason}}})}}}}};
}

// An edge in front of the shared server and a mock of Google Play.
class PlayEdgeTest : public testing::Test {
 protected:
  // Sets what the API says, and then announces it.
  void Send(const PlaySale& sale, const json& notification) {
    play_.Put(sale);
    EXPECT_EQ(edge_.Push(play_, notification), 200);
  }

  int PushWith(const std::string& token) const {
    return edge_.Post("/google",
                      PushBody(play_.package_name(), {{"testNotification", json::object()}}, UniqueId("")),
                      token);
  }

  // Asks for a refresh, and waits for the edge's report.
  static v1::GetRefreshResponse Refresh(const std::string& id, const std::string& app_id) {
    v1::GetRefreshRequest progress;
    progress.set_task_id(Must(Service().RefreshPurchase(FromJson<v1::RefreshPurchaseRequest>(
                                  json{{"store", "PLAY_STORE"}, {"id", id}, {"app_id", app_id}}.dump())))
                             .task_id());
    EXPECT_TRUE(Eventually([&] { return Must(Service().GetRefresh(progress)).finished(); }));
    return Must(Service().GetRefresh(progress));
  }

  MockPlay play_;
  const Flags flags_ = Join({play_.Flags(), {"--sweep-interval=0"}});
  const Edge edge_{flags_};
};

}  // namespace entitled::test
