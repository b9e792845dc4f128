#include <algorithm>
#include <atomic>
#include <iostream>
#include <span>

#include "absl/time/clock.h"
#include "tests/api/fixture.h"
#include "tests/model/referee.h"

namespace entitled::test {
namespace {

// Two replicas on a new database, which take turns at the calls.
class TwoReplicas : public model::Service {
 public:
  model::Answer Send(const model::Call& call) override {
    const std::shared_ptr<model::Message> response(
        google::protobuf::MessageFactory::generated_factory()
            ->GetPrototype(MethodOf(*call->GetDescriptor()).output_type())
            ->New());
    const Server& server = calls_++ / 3 % 2 == 0 ? first_ : second_;
    return {server.client().connection().Call(*call, *response), response};
  }

  int64_t WrittenOff(const std::string& account_id, const std::string& currency) override {
    return std::stoll(first_.database().Value(
        "SELECT coalesce(sum(written_off), 0) FROM shortfalls JOIN accounts USING (account_key) "
        "WHERE account_id = $1 AND currency = $2",
        {account_id, currency}));
  }

  const Client& client() const { return first_.client(); }

 private:
  const Server first_{{.catalog = ""}};
  const Server second_{{.database = first_.database(), .catalog = ""}};
  std::atomic<int> calls_ = 0;
};

// Several callers make the calls at once. They pause for an erasure, which the referee must see coming.
void PlayAtOnce(model::Referee& referee, std::span<const model::Call> calls, int callers) {
  while (!calls.empty()) {
    const auto erasure = std::ranges::find_if(
        calls, [](const model::Call& call) { return model::If<v1::EraseAccountRequest>(*call) != nullptr; });
    const auto together = std::max<size_t>(static_cast<size_t>(erasure - calls.begin()), 1);
    std::atomic<size_t> next = 0;
    InParallel(callers, [&](int /*caller*/) {
      for (size_t i = next++; i < together; i = next++) referee.Play(calls[i], absl::Now());
    });
    calls = calls.subspan(together);
  }
}

// The clock can't be moved here, so the simulation in tests/rules is where things expire and time out.
TEST(RandomHistories, EndInTheModelsStateWithACleanAuditAndAFeedThatAddsUp) {
  constexpr int kHistories = 12;
  TwoReplicas service;
  v1::Catalog catalog;
  const int first = model::FirstSeed(kHistories);
  for (int seed = first; seed < first + kHistories && !HasFailure(); ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    model::Dice dice(static_cast<uint64_t>(seed));
    // With one caller, a failure repeats exactly.
    const model::History history = RandomHistory(dice, {.prefix = absl::StrCat("s", seed, "-"),
                                                        .earlier_catalog = catalog,
                                                        .day_zero = Day(0),
                                                        .calm = seed % 3 == 1,
                                                        .sequential = seed % 4 == 0,
                                                        .handovers = seed % 5 == 2});
    model::Referee referee(history, service);
    PlayAtOnce(referee, history.calls, history.sequential ? 1 : 6);
    referee.CheckFeed(referee.CheckState(absl::Now()));
    catalog = Must(service.client().GetCatalog({})).catalog();
    if (HasFailure()) std::cerr << referee.journal();
  }
  EXPECT_THAT(AuditDifferences(service.client()), IsEmpty());
}

}  // namespace
}  // namespace entitled::test
