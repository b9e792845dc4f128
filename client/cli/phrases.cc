#include "client/cli/phrases.h"

#include "absl/strings/str_format.h"

namespace entitled::cli {
namespace {

// What an event and a transaction both say of the period that was bought.
template <typename Record>
std::string TermsOf(const Record& record) {
  return JoinParts({Labelled("until", FormatTime(record.expire_time())),
                    Labelled("grace until", FormatTime(record.grace_expire_time())),
                    Labelled("rented until", FormatTime(record.rental_end_time())),
                    If(record.access_only(), "access only"), If(record.trial(), "trial"),
                    If(record.has_paid_milli_percent(),
                       absl::StrCat("pays for ", FormatPercent(record.paid_milli_percent()), " of a period")),
                    If(record.suspension() == v1::StoreEvent::ON_HOLD, "on hold"),
                    If(record.suspension() == v1::StoreEvent::PAUSED, "paused"),
                    If(record.has_will_renew() && !record.will_renew(), "will not renew"),
                    Labelled("changes to", NextProductOf(record))});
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
    case v1::Transaction::NEW_OWNER:
      return "a new owner, as its account was erased";
    case v1::Transaction::WAIT_UNSPECIFIED:
      return "";
    default:
      return "something that only a newer entitlectl can name";
  }
}

}  // namespace

std::string Describe(const v1::Cause& cause) {
  return JoinParts({cause.reason(), Labelled("event", cause.event_id()),
                    Labelled("request", cause.request_id()), Labelled("by", cause.caller())});
}

std::string Describe(const v1::StoreEvent& event) {
  return JoinParts(
      {UnitsOf(event), PriceOf(event), TermsOf(event),
       If(event.has_refunded_quantity(), absl::StrCat(event.refunded_quantity(), " refunded")),
       If(event.has_refunded_milli_percent(), FormatPercent(event.refunded_milli_percent()) + " refunded"),
       If(event.keep_access(), "keeps access"), If(event.keep_credits(), "keeps currency"),
       event.store_type(), Labelled("transaction", TransactionIdOf(event))});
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
  const std::string state = JoinParts(
      {If(transaction.product_id().empty(),
          "its purchase has not arrived, only a refund or other news of it"),
       Labelled("parked: waits for", WaitOf(transaction)),
       If(refunded > 0, FormatPercent(refunded) + " refunded"), If(transaction.revoked(), "revoked"),
       Labelled("handed over to", transaction.handed_to_account_id()),
       Labelled("cut short at", FormatTime(transaction.cut_time())), TermsOf(transaction)});
  return state.empty() ? "granted" : state;
}

std::string Describe(const v1::GetAccountResponse& account) {
  if (account.erased()) return "it is erased";
  if (!account.known()) return "nothing is stored under this id; check its letter case, and --sandbox";
  return Labelled("it was merged into", account.merged_into_account_id());
}

}  // namespace entitled::cli
