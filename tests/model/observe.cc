#include <gtest/gtest.h>

#include "absl/strings/match.h"
#include "common/proto_time.h"
#include "tests/model/referee.h"

namespace entitled::model {
namespace {

// The items of all the pages of a list.
#define LIST(service, Rpc, items, fields)             \
  [&] {                                               \
    v1::Rpc##Response all;                            \
    v1::Rpc##Request request = fields;                \
    request.set_page_size(1000);                      \
    do {                                              \
      const auto page = ASK(service, Rpc, request);   \
      all.MergeFrom(page);                            \
      request.set_page_token(page.next_page_token()); \
    } while (!request.page_token().empty());          \
    return all.items();                               \
  }()

void ObserveOwners(const History& history,
                   const google::protobuf::RepeatedPtrField<v1::Transaction>& transactions, State& state) {
  for (const v1::Transaction& found : transactions) {
    const bool parked = found.waits_for() != v1::Transaction::WAIT_UNSPECIFIED;
    if (absl::StartsWith(found.purchase_id(), history.prefix) && (parked || !found.account_id().empty()))
      state.texts["owner " + TransactionName(found)] =
          absl::StrCat(found.account_id(), parked ? " parked" : "");
  }
}

void ObservePlayer(const History& history, Service& service, const std::string& id, State& state) {
  const Fields account("account_id: '$0'", id);
  const auto balances = ASK(service, GetBalances, account);
  for (const v1::Balance& balance : balances.balances()) {
    EXPECT_EQ(balance.available(), balance.paid() + balance.free()) << id;
    EXPECT_TRUE(balance.paid() >= 0 && balance.free() >= 0 &&
                (balance.available() == 0 || balance.debt() == 0))
        << id << " " << balance.ShortDebugString();
    const auto add = [&](const char* kind, int64_t number) {
      state.numbers[FactName(kind, id, balance.currency())].Add(number);
    };
    add("balance", balance.available() - balance.debt());
    add("paid", balance.paid());
    add("reserved", balance.reserved());
    add("expiring", balance.next_expire_amount());
    add("expiry", balance.next_expire_time().seconds());
  }
  for (const v1::Access& access : LIST(service, ListEntitlements, entitlements, account)) {
    state.texts[FactName("access", id, access.entitlement())] = AccessText(
        access.state(), access.has_expire_time() ? FromProto(access.expire_time()) : absl::InfiniteFuture());
  }
  const auto standing = ASK(service, GetAccount, account);
  if (standing.frozen() && standing.merged_into_account_id().empty()) state.texts["frozen " + id] = "yes";
  ObserveOwners(history, LIST(service, ListPurchases, transactions, account), state);
}

void ObserveCreator(Service& service, const std::string& id, bool with_earned, State& state) {
  const auto response = ASK(service, GetEarnings, Fields("account_id: '$0'", id));
  for (const v1::Earnings& earnings : response.earnings()) {
    if (with_earned) state.numbers[FactName("earned", id, earnings.currency())].Add(earnings.earned_micros());
    state.numbers[FactName("owed", id, earnings.currency())].Add(earnings.owed_micros());
  }
}

}  // namespace

State Observe(const History& history, Service& service) {
  State state;
  for (const std::string& id : history.players) ObservePlayer(history, service, id, state);
  for (const std::string& id : history.store_tokens) ObservePlayer(history, service, id, state);
  for (const std::string& id : history.creators) ObserveCreator(service, id, /*with_earned=*/true, state);
  for (const std::string& id : history.artists) ObserveCreator(service, id, /*with_earned=*/false, state);
  ObserveOwners(history, LIST(service, ListParkedPurchases, transactions, Fields("")), state);
  for (const v1::RefundRequest& found : LIST(service, ListRefundRequests, refund_requests, Fields(""))) {
    if (absl::StartsWith(found.event_id(), history.prefix)) {
      state.texts[absl::StrCat("request ", StoreName(found), "/", found.event_id())] =
          v1::RefundRequest::State_Name(found.state());
    }
  }
  return state;
}

}  // namespace entitled::model
