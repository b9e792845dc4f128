#include "client/cli/rows.h"

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "common/proto_time.h"

namespace entitled::cli {
namespace {

// Nothing if there is no value.
std::string Labelled(absl::string_view label, absl::string_view value) {
  return value.empty() ? "" : absl::StrCat(label, " ", value);
}

std::string If(bool condition, std::string text) { return condition ? std::move(text) : ""; }

std::string Units(const std::string& product_id, int64_t quantity) {
  return quantity > 1 ? absl::StrCat(quantity, " x ", product_id) : product_id;
}

template <typename Priced>
std::string PriceOf(const Priced& record) {
  return If(record.has_price_micros(),
            absl::StrCat(FormatMicros(record.price_micros()), " ", record.price_currency()));
}

template <typename Record>
std::string TransactionIdOf(const Record& record) {
  return JoinParts({record.transaction_id().empty() ? record.purchase_id() : record.transaction_id(),
                    Labelled("item", record.item_id())},
                   " ");
}

std::string WaitOf(const v1::Transaction& transaction) {
  switch (transaction.waits_for()) {
    case v1::Transaction::OWNER:
      return "an owner";
    case v1::Transaction::PRODUCT:
      return "its product in the catalog";
    case v1::Transaction::EXPIRE_TIME:
      return "an expire_time";
    case v1::Transaction::ROOM:
      return "room under the balance limit";
    default:
      return "";
  }
}

std::string TimeLeftOf(const v1::RefundRequest& request) {
  const std::string span = FormatSpan(FromProto(request.respond_by_time()) - absl::Now());
  if (request.state() == v1::RefundRequest::OVERDUE) return span + " late";
  return If(request.state() == v1::RefundRequest::OPEN, span);
}

std::string Summarize(const v1::Transaction& transaction) {
  return JoinParts({transaction.product_id(), Describe(transaction), TransactionIdOf(transaction)});
}

// Whose change it is, and what it was.
std::pair<std::string, std::string> Summarize(const v1::Change& change) {
  switch (change.record_case()) {
    case v1::Change::kEntry:
      return {change.entry().account_id(),
              absl::StrCat(v1::Entry::Kind_Name(change.entry().kind()), " ", Describe(change.entry()))};
    case v1::Change::kEarningEntry:
      return {change.earning_entry().account_id(), Describe(change.earning_entry())};
    case v1::Change::kTransaction:
      return {change.transaction().account_id(), Summarize(change.transaction())};
    case v1::Change::kParked:
      return {change.parked().account_id(), Summarize(change.parked())};
    case v1::Change::kOwnerChange:
      return {change.owner_change().account_id(),
              JoinParts({Labelled("from", change.owner_change().previous_account_id()),
                         Summarize(change.owner_change().transaction())})};
    case v1::Change::kRefundRequest:
      return {change.refund_request().account_id(),
              JoinParts({v1::RefundRequest::State_Name(change.refund_request().state()),
                         TransactionIdOf(change.refund_request())})};
    default:
      return {change.access_change().account_id(), ""};
  }
}

}  // namespace

std::string Describe(const v1::Cause& cause) {
  return JoinParts({cause.reason(), Labelled("event", cause.event_id()),
                    Labelled("request", cause.request_id()), Labelled("by", cause.caller())});
}

std::string Describe(const v1::StoreEvent& event) {
  return JoinParts(
      {Units(event.product_id(), event.quantity()), PriceOf(event),
       Labelled("until", FormatTime(event.expire_time())),
       Labelled("grace until", FormatTime(event.grace_expire_time())), If(event.access_only(), "access only"),
       If(event.has_refunded_quantity(), absl::StrCat(event.refunded_quantity(), " refunded")),
       If(event.has_refunded_milli_percent(), FormatPercent(event.refunded_milli_percent()) + " refunded"),
       If(event.keep_access(), "keeps access"), event.store_type(),
       Labelled("transaction", TransactionIdOf(event))});
}

std::string Describe(const v1::Entry& entry) {
  return absl::StrFormat("%+d %s", entry.delta(), entry.currency());
}

std::string Describe(const v1::EarningEntry& entry) {
  return absl::StrCat(v1::EarningEntry::Kind_Name(entry.kind()), " ", FormatMicros(entry.delta_micros()), " ",
                      entry.currency());
}

std::string Describe(const v1::Transaction& transaction) {
  const int32_t refunded = transaction.refunded_milli_percent();
  const std::string state =
      JoinParts({Labelled("parked: waits for", WaitOf(transaction)),
                 If(refunded > 0, FormatPercent(refunded) + " refunded"),
                 If(transaction.revoked(), "revoked"), If(transaction.access_only(), "access only"),
                 Labelled("cut short at", FormatTime(transaction.cut_time())),
                 Labelled("until", FormatTime(transaction.expire_time())),
                 Labelled("grace until", FormatTime(transaction.grace_expire_time()))});
  return state.empty() ? "granted" : state;
}

std::string Describe(const v1::GetAccountResponse& account) {
  if (account.erased()) return "it is erased";
  if (!account.known()) return "nothing is stored under this id; check its letter case, and --sandbox";
  return Labelled("it was merged into", account.merged_into_account_id());
}

v1::Access AccessOf(const std::string& entitlement, const v1::CheckEntitlementResponse& answer) {
  v1::Access access;
  access.set_entitlement(entitlement);
  access.set_state(answer.state());
  if (answer.has_expire_time()) *access.mutable_expire_time() = answer.expire_time();
  access.set_reason(answer.reason());
  access.set_product_id(answer.product_id());
  return access;
}

Row RowOf(const v1::Balance& balance) {
  return {{"Currency", balance.currency()},
          {"Available", absl::StrCat(balance.available())},
          {"Paid", absl::StrCat(balance.paid())},
          {"Free", absl::StrCat(balance.free())},
          {"Debt", absl::StrCat(balance.debt())}};
}

Row RowOf(const v1::Access& access) {
  return {{"Entitlement", access.entitlement()},
          {"State", v1::Access::State_Name(access.state())},
          {"Until", FormatTime(access.expire_time())},
          {"Why", access.reason()}};
}

Row RowOf(const v1::Entry& entry) {
  return {{"No", absl::StrCat(entry.number())},
          {"Time", FormatTime(entry.create_time())},
          {"Kind", v1::Entry::Kind_Name(entry.kind())},
          {"Change", Describe(entry)},
          {"Balance", absl::StrCat(entry.balance_after())},
          {"Cause", JoinParts({entry.transaction().product_id(), Describe(entry.cause())})}};
}

Row RowOf(const v1::Transaction& transaction) {
  return {{"Start", FormatTime(transaction.start_time())},
          {"Account", transaction.account_id()},
          {"Product", Units(transaction.product_id(), transaction.quantity())},
          {"Price", PriceOf(transaction)},
          {"State", Describe(transaction)},
          {"Store", v1::Store_Name(transaction.store())},
          {"Transaction", TransactionIdOf(transaction)},
          {"Purchase", transaction.purchase_id()}};
}

Row RowOf(const v1::EventRecord& record) {
  std::vector<std::string> posted;
  for (const v1::Entry& entry : record.entries()) {
    posted.push_back(JoinParts({Describe(entry), Labelled("for", entry.account_id())}, " "));
  }
  for (const v1::EarningEntry& entry : record.earning_entries()) {
    posted.push_back(JoinParts({Describe(entry), Labelled("for", entry.account_id())}, " "));
  }
  return {{"Received", FormatTime(record.receive_time())},
          {"Event", record.event().event_id()},
          {"Type", v1::StoreEvent::Type_Name(record.event().type())},
          {"Outcome", v1::Outcome_Name(record.outcome())},
          {"Posted", posted.empty() ? "nothing" : JoinParts(posted)},
          {"Says", Describe(record.event())}};
}

Row RowOf(const v1::RefundRequest& request) {
  return {{"Time left", TimeLeftOf(request)},
          {"State", v1::RefundRequest::State_Name(request.state())},
          {"Account", request.account_id()},
          {"Product", request.product_id()},
          {"Used", FormatPercent(request.consumed_milli_percent())},
          {"Refunds", absl::StrCat(request.lifetime_refunds(), " of ", request.lifetime_purchases())},
          {"Consent", YesNo(request.consented())},
          {"Store", v1::Store_Name(request.store())},
          {"Transaction", TransactionIdOf(request)}};
}

Row RowOf(const v1::Earnings& earnings) {
  return {{"Currency", earnings.currency()},
          {"Owed", FormatMicros(earnings.owed_micros())},
          {"Earned", FormatMicros(earnings.earned_micros())},
          {"Reversed", FormatMicros(earnings.reversed_micros())},
          {"Paid", FormatMicros(earnings.paid_micros())}};
}

Row RowOf(const v1::EarningEntry& entry) {
  return {{"No", absl::StrCat(entry.number())},
          {"Time", FormatTime(entry.create_time())},
          {"Kind", v1::EarningEntry::Kind_Name(entry.kind())},
          {"Currency", entry.currency()},
          {"Amount", FormatMicros(entry.delta_micros())},
          {"Owed", FormatMicros(entry.owed_after_micros())},
          {"Cause", JoinParts({entry.transaction().product_id(), Describe(entry.cause())})}};
}

Row RowOf(const v1::Change& change) {
  const auto* field = v1::Change::descriptor()->FindFieldByNumber(change.record_case());
  auto [account, what] = Summarize(change);
  return {{"Cursor", change.cursor()},
          {"Time", FormatTime(change.create_time())},
          {"Record", field == nullptr ? "unknown" : field->name()},
          {"Account", std::move(account)},
          {"What", std::move(what)}};
}

Row RowOf(const v1::Difference& difference) {
  return {{"Account", difference.account_id()},
          {"Stored", difference.stored()},
          {"Expected", difference.expected()},
          {"Subject", difference.subject()}};
}

Row RowOf(const v1::Task& task) {
  return {{"Task", task.task_id()},
          {"Kind", v1::Task::Kind_Name(task.kind())},
          {"Attempt", absl::StrCat(task.attempt())},
          {"Leased until", FormatTime(task.lease_expire_time())},
          {"Product", task.product_id()},
          {"Purchase", task.purchase_id()}};
}

}  // namespace entitled::cli
