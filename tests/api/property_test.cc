#include <iostream>
#include <mutex>

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "common/proto_time.h"
#include "tests/api/fixture.h"
#include "tests/api/history.h"
#include "tests/api/model.h"

namespace entitled::test {
namespace {

// Sends one history, shuffled and repeated, and keeps what the service accepted.
class Rehearsal {
 public:
  Rehearsal(Dice& dice, const History& history) : dice_(dice), history_(history) {
    happenings_.events = history.events;
    PlanEvents();
    PlanOwners();
    PlanEconomy();
    steps_.emplace_back(
        [this](const Client& client) { Must(ExtendCatalog(client, Fields("$0", history_.late_product))); });
    dice.Shuffle(steps_);
  }

  Happenings Run(const std::vector<Client>& replicas, size_t callers) {
    Must(ExtendCatalog(replicas[0], Fields("$0", history_.products)));
    InParallel(static_cast<int>(callers), [&](int caller) {
      for (auto i = static_cast<size_t>(caller); i < steps_.size(); i += callers)
        steps_[i](replicas[i / 3 % replicas.size()]);
    });
    for (const v1::StoreEvent& event : history_.events)
      EXPECT_LE(stored_[event.event_id()], 1) << event.event_id();
    happenings_.catalog = Must(replicas[0].GetCatalog({})).catalog();
    return happenings_;
  }

  // Where the order of arrival decides what is written off, the model gives only a lower bound.
  bool spends_tokens() const { return spends_tokens_; }

 private:
  using Step = std::function<void(const Client&)>;

  void PlanEvents() {
    std::vector<v1::StoreEvent> deliveries = history_.events;
    for (const v1::StoreEvent& event : history_.events) {
      while (dice_.Chance(25)) deliveries.push_back(event);
    }
    dice_.Shuffle(deliveries);
    while (!deliveries.empty()) {
      v1::BatchIngestEventsRequest batch;
      for (int n = dice_.Chance(70) ? 1 : dice_.Between(2, 12); n > 0 && !deliveries.empty(); --n) {
        *batch.add_events() = deliveries.back();
        deliveries.pop_back();
      }
      steps_.emplace_back([this, batch](const Client& client) {
        const v1::BatchIngestEventsResponse response = Must(client.BatchIngestEvents(batch));
        const std::scoped_lock lock(mutex_);
        for (int i = 0; i < batch.events_size(); ++i) {
          EXPECT_EQ(response.results(i).reason(), "");
          stored_[batch.events(i).event_id()] += response.results(i).outcome() == v1::DUPLICATE ? 0 : 1;
        }
      });
    }
  }

  // Sends a request once or twice. The service may refuse it for the state that it meets, but the same way
  // each time. `on_accepted` runs once.
  template <typename Request, typename Result>
  void PlanRequest(Result (Client::*rpc)(Request) const, const std::type_identity_t<Request>& request,
                   const std::function<void()>& on_accepted) {
    for (int n = dice_.Between(1, 2); n > 0; --n) {
      steps_.emplace_back([this, rpc, request, on_accepted](const Client& client) {
        const absl::Status status = (client.*rpc)(request).status();
        EXPECT_THAT(status.code(),
                    testing::AnyOf(StatusCode::kOk, StatusCode::kFailedPrecondition, StatusCode::kNotFound))
            << status;
        const std::scoped_lock lock(mutex_);
        const auto [first, is_new] = answers_.emplace(request.request_id(), status);
        EXPECT_EQ(first->second, status) << request.ShortDebugString();
        if (is_new && status.ok()) on_accepted();
      });
    }
  }

  void PlanOwners() {
    for (const v1::AssignPurchaseRequest& assign : history_.assignments) {
      PlanRequest(&Client::AssignPurchase, assign,
                  [this, assign] { happenings_.assignments[assign.purchase_id()] = assign.account_id(); });
    }
    for (const v1::ClaimPurchaseRequest& claim : history_.claims) {
      happenings_.claims[claim.events(0).purchase_id()] = claim.account_id();
      steps_.emplace_back([claim](const Client& client) { Must(client.ClaimPurchase(claim)); });
    }
    for (int n = dice_.Between(-1, 2); n > 0; --n) {
      const std::string guest = dice_.Pick(history_.accounts);
      const std::string target = dice_.Pick(history_.accounts);
      if (guest == target) continue;
      PlanRequest(&Client::MergeAccounts,
                  Fields("request_id: 'merge$0' guest_account_id: '$1' account_id: '$2'", n, guest, target),
                  [this, guest, target] { happenings_.merges[guest] = target; });
    }
  }

  void PlanEconomy() {
    spends_tokens_ = dice_.Chance(30);
    for (int n = 0; n < 16; ++n) {
      const std::string account = dice_.Pick(history_.accounts);
      const auto currency =
          dice_.Pick<std::string>({"gem", "gem", "crystal", spends_tokens_ ? "token" : "gem"});
      const int amount = dice_.Between(1, currency == "crystal" ? 9 : 90);
      const Fields fields("request_id: 'r$0' account_id: '$1' amounts {currency: '$2' amount: $3}", n,
                          account, currency, amount);
      const auto add = [&](int sign) {
        return [=, this] { happenings_.requested[account][currency] += int64_t{sign} * amount; };
      };
      if (dice_.Chance(25)) {
        PlanRequest(&Client::Grant, fields, add(1));
        continue;
      }
      PlanRequest(&Client::Spend, fields, add(-1));
      if (dice_.Chance(50)) {
        PlanRequest(&Client::ReverseSpend,
                    Fields("request_id: 'undo$0' account_id: '$1' spend_request_id: 'r$0'", n, account),
                    add(1));
      }
    }
  }

  Dice& dice_;
  const History& history_;
  std::vector<Step> steps_;
  bool spends_tokens_ = false;
  std::mutex mutex_;
  Happenings happenings_;
  std::map<std::string, int> stored_;
  std::map<std::string, absl::Status> answers_;
};

// The same facts as the model's, as the service tells them.
Facts Observe(const Client& client, const History& history) {
  Facts facts;
  std::vector<v1::Transaction> transactions =
      ALL_PAGES(client, ListParkedPurchases, transactions, Fields("page_size: 1000"));
  for (const std::string& id : history.accounts) {
    const Player player(client, id);
    for (const char* currency : {"gem", "gold", "token", "crystal"}) {
      const Wallet wallet = player.Holds(currency);
      AddNumber(facts, absl::StrCat("balance ", id, " ", currency), wallet.paid + wallet.free - wallet.debt);
    }
    for (const char* entitlement : kHistoryEntitlements) {
      const v1::CheckEntitlementResponse access = player.Access(entitlement);
      if (access.state() == v1::Access::INACTIVE) continue;
      facts[absl::StrCat("access ", id, " ", entitlement)] =
          AccessText(access.state(),
                     access.has_expire_time() ? FromProto(access.expire_time()) : absl::InfiniteFuture());
    }
    std::ranges::copy(player.Transactions(), std::back_inserter(transactions));
  }
  for (const v1::Transaction& found : transactions) {
    if (!absl::StartsWith(found.purchase_id(), history.prefix)) continue;
    facts[TransactionName(found.purchase_id(), found.transaction_id(), found.item_id())] = absl::StrCat(
        found.account_id(), found.waits_for() == v1::Transaction::WAIT_UNSPECIFIED ? "" : " parked");
  }
  for (const std::string& id : history.creators) {
    const v1::GetEarningsResponse response = Player(client, id).Earnings();
    for (const v1::Earnings& earnings : response.earnings()) {
      AddNumber(facts, absl::StrCat("earned ", id, " ", earnings.currency()), earnings.earned_micros());
      AddNumber(facts, absl::StrCat("owed ", id, " ", earnings.currency()), earnings.owed_micros());
    }
  }
  for (const auto& request :
       ALL_PAGES(client, ListRefundRequests, refund_requests, Fields("page_size: 1000"))) {
    if (absl::StartsWith(request.event_id(), history.prefix))
      facts["request " + request.event_id()] = v1::RefundRequest::State_Name(request.state());
  }
  return facts;
}

// The balances and earnings that the feed's records add up to.
Facts Replay(const std::vector<v1::Change>& changes) {
  std::map<std::string, int64_t> sums;
  for (const v1::Change& change : changes) {
    if (const v1::Entry& entry = change.entry(); change.has_entry()) {
      EXPECT_EQ(sums[absl::StrCat("balance ", entry.account_id(), " ", entry.currency())] += entry.delta(),
                entry.balance_after());
    } else if (const v1::EarningEntry& earning = change.earning_entry(); change.has_earning_entry()) {
      sums[absl::StrCat("owed ", earning.account_id(), " ", earning.currency())] += earning.delta_micros();
    }
  }
  Facts facts;
  for (const auto& [name, sum] : sums) AddNumber(facts, name, sum);
  return facts;
}

std::vector<std::string> Disagreements(Facts expected, Facts actual, bool tokens_may_be_more) {
  std::vector<std::string> found;
  for (const auto& fact : actual) expected.try_emplace(fact.first, "(none)");
  for (const auto& [name, value] : expected) {
    const std::string& seen = actual.try_emplace(name, "(none)").first->second;
    const auto number = [](const std::string& text) { return text == "(none)" ? 0 : std::stoll(text); };
    if (tokens_may_be_more && absl::EndsWith(name, " token") ? number(seen) < std::max(number(value), 0LL)
                                                             : seen != value) {
      found.push_back(absl::StrCat(name, ": expected ", value, ", got ", seen));
    }
  }
  return found;
}

// Plays a few histories on one new database. More can be had with
// --gtest_filter='*RandomHistories*' --gtest_shuffle --gtest_random_seed=N --gtest_repeat=M.
TEST(RandomHistories, EndInTheModelsStateWithACleanAuditAndAFeedThatAddsUp) {
  constexpr int kHistories = 20;
  const Server first(OwnDatabase());
  const Server second({.database = first.database(), .catalog = ""});
  const int round = GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0;
  std::string cursor;
  for (int seed = round * kHistories; seed < (round + 1) * kHistories && !HasFailure(); ++seed) {
    Dice dice(static_cast<uint64_t>(seed));
    const History history = RandomHistory(dice, absl::StrCat("s", seed, "-"));
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    Rehearsal rehearsal(dice, history);
    // With one caller, a failure repeats exactly.
    const Happenings happenings = rehearsal.Run({first.client(), second.client()}, seed % 4 == 0 ? 1 : 6);

    Facts observed = Observe(second.client(), history);
    EXPECT_THAT(Disagreements(Predict(happenings, absl::Now()), observed, rehearsal.spends_tokens()),
                IsEmpty());
    std::erase_if(observed, [](const auto& fact) {
      return !absl::StartsWith(fact.first, "balance") && !absl::StartsWith(fact.first, "owed");
    });
    EXPECT_EQ(Replay(ReadFeed(first.client(), cursor, 1000)), observed);
    for (const auto& ids : {history.accounts, history.creators}) {
      for (const std::string& id : ids)
        EXPECT_THAT(Player(first.client(), id).Audit().differences(), IsEmpty());
    }
    if (!HasFailure()) continue;
    for (const v1::StoreEvent& event : history.events) std::cerr << event.ShortDebugString() << "\n";
  }
  EXPECT_THAT(AuditDifferences(first.client()), IsEmpty());
}

}  // namespace
}  // namespace entitled::test
