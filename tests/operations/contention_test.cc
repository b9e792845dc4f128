#include <future>

#include "tests/operations/probes.h"
#include "tests/support/builders.h"

namespace entitled::test {
namespace {

TEST(Contention, WritersOfOneReplicaWaitForACreatorInsteadOfRacing) {
  constexpr int kCallers = 4;
  constexpr int kCalls = 5;
  constexpr int kEvents = 100;
  const Server server(WithMetrics());
  const auto buy = [&] {
    for (int call = 0; call < kCalls; ++call) {
      v1::BatchIngestEventsRequest request;
      for (int i = 0; i < kEvents; ++i) {
        v1::StoreEvent& event = *request.add_events() = PurchaseEvent(UniqueId("fan"), "dragon_pack");
        event.set_price_micros(1000);
        event.set_price_currency("USD");
      }
      Must(server.client().BatchIngestEvents(request));
    }
  };
  std::vector<std::future<void>> callers(kCallers);
  for (auto& caller : callers) caller = std::async(std::launch::async, buy);
  for (auto& caller : callers) caller.get();

  const auto earnings =
      Must(server.client().GetEarnings(FromJson<v1::GetEarningsRequest>(R"({"account_id": "creator-1"})")));
  EXPECT_EQ(earnings.earnings().at(0).earned_micros(), kCallers * kCalls * kEvents * 300);
  EXPECT_EQ(MetricSum(Scrape(server), "entitled_batch_retries_total"), 0);
}

}  // namespace
}  // namespace entitled::test
