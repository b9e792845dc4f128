#include "edge/apple/refresher.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/time/clock.h"
#include "common/proto_time.h"
#include "edge/apple/delivery.h"
#include "edge/base/errors.h"

namespace entitled::edge {
namespace {

// A page has 20 records, so this is 38 years of weekly renewals.
constexpr int kMaxPages = 100;

// An answer about an id that Apple does not know reads as empty.
absl::StatusOr<Json> EmptyIfUnknown(absl::StatusOr<Json> answer) {
  return IsUnknownToApple(answer.status()) ? Json() : std::move(answer);
}

bool IsRunning(const v1::StoreEvent& period) {
  return std::max(FromProto(period.expire_time()), FromProto(period.grace_expire_time())) > absl::Now();
}

// The records of all the pages that `fetch_page` gives. It takes the token that the last page had in
// `token_field`.
template <typename FetchPage>
absl::StatusOr<std::vector<Json>> ReadAllPages(const FetchPage& fetch_page, const char* records_field,
                                               const char* token_field) {
  std::vector<Json> records;
  std::string token;
  for (int i = 0; i < kMaxPages; ++i) {
    ASSIGN_OR_RETURN(const Json page, EmptyIfUnknown(fetch_page(token)));
    for (Json& record : page[records_field].items()) records.push_back(std::move(record));
    if (!page["hasMore"].is_true()) return records;
    token = page[token_field].string();
  }
  return Malformed("Apple lists more than ", kMaxPages, " pages for this customer");
}

}  // namespace

absl::StatusOr<PurchaseIds> AppleRefresher::Refresh(const v1::Task& task) {
  PurchaseIds shown;
  if (!task.purchase_id().empty() && task.product_kind() == v1::Product::SUBSCRIPTION) {
    ASSIGN_OR_RETURN(const bool found, DeliverSubscription(task.purchase_id()));
    if (found) shown.push_back(task.purchase_id());
  }
  if (shown.empty()) {
    ASSIGN_OR_RETURN(const std::vector<Json> records,
                     LookUp(task.purchase_id().empty() ? task.lookup_id() : task.purchase_id()));
    for (const Json& record : records) {
      ASSIGN_OR_RETURN(Events events, reader_.ReadHistoryRecord(record.text()));
      const v1::StoreEvent purchase = events.back();
      // Only the periods of a subscription have a transaction_id. A one-time purchase that support asks for
      // counts as a receipt would, but an old period must not open the way for all those after it.
      const bool is_period = !purchase.transaction_id().empty();
      RETURN_IF_ERROR(is_period ? DeliverPeriods(std::move(events), {})
                                : link_.Deliver(std::move(events)).status());
      if (std::find(shown.begin(), shown.end(), purchase.purchase_id()) != shown.end()) continue;
      shown.push_back(purchase.purchase_id());
      if (is_period) RETURN_IF_ERROR(DeliverSubscription(purchase.purchase_id()).status());
    }
  }
  if (shown.empty()) {
    return Error(absl::StatusCode::kInvalidArgument, "NOT_FOUND", "Apple knows no such transaction",
                 app_.environment == v1::SANDBOX ? " in the sandbox, which has no order ids"
                                                 : " or order in production");
  }
  RETURN_IF_ERROR(DeliverLostNotifications(shown.front()));
  return shown;
}

absl::StatusOr<std::vector<Json>> AppleRefresher::LookUp(const std::string& id) {
  const std::string trimmed(absl::StripAsciiWhitespace(id));
  if (trimmed.empty()) return std::vector<Json>();
  // A transaction id is all digits. An order id, such as MT0XK5B2QZ, usually has letters.
  if (std::all_of(trimmed.begin(), trimmed.end(), absl::ascii_isdigit)) {
    ASSIGN_OR_RETURN(const Json answer, EmptyIfUnknown(api_.GetTransaction(app_, trimmed)));
    if (const Json record = answer["signedTransactionInfo"]; record.present())
      return std::vector<Json>{record};
  }
  if (app_.environment == v1::SANDBOX) return std::vector<Json>();
  ASSIGN_OR_RETURN(const Json order, EmptyIfUnknown(api_.LookUpOrder(app_, absl::AsciiStrToUpper(trimmed))));
  return order["signedTransactions"].items();
}

absl::StatusOr<bool> AppleRefresher::DeliverSubscription(const std::string& purchase_id) {
  // Apple's answers cover the customer's other subscriptions too.
  Events history;
  Events present;
  const auto keep_if_ours = [&](absl::StatusOr<Events> read, Events& events) {
    if (read.ok() && read->back().purchase_id() == purchase_id)
      events.insert(events.end(), read->begin(), read->end());
    return read.status();
  };
  const auto fetch_page = [&](const std::string& token) {
    return api_.GetSubscriptionHistory(app_, purchase_id, token);
  };
  ASSIGN_OR_RETURN(const std::vector<Json> periods,
                   ReadAllPages(fetch_page, "signedTransactions", "revision"));
  for (const Json& period : periods)
    RETURN_IF_ERROR(keep_if_ours(reader_.ReadHistoryRecord(period.text()), history));

  ASSIGN_OR_RETURN(const Json statuses, EmptyIfUnknown(api_.GetSubscriptionStatuses(app_, purchase_id)));
  for (const Json& group : statuses["data"].items()) {
    for (const Json& item : group["lastTransactions"].items())
      RETURN_IF_ERROR(keep_if_ours(reader_.ReadStatus(item), present));
  }
  if (history.empty() && present.empty()) return false;
  RETURN_IF_ERROR(DeliverPeriods(std::move(history), std::move(present)));
  return true;
}

absl::Status AppleRefresher::DeliverPeriods(Events history, Events present) {
  ASSIGN_OR_RETURN(const absl::Time owed_since,
                   AppleOwedSince(link_, (history.empty() ? present : history).back()));
  DropPurchasesBefore(owed_since, history);
  // A period that is running is what the refresh was asked for, and counts as its receipt would.
  if (std::none_of(present.begin(), present.end(), IsRunning)) DropPurchasesBefore(owed_since, present);
  history.insert(history.end(), present.begin(), present.end());
  return link_.Deliver(std::move(history)).status();
}

absl::Status AppleRefresher::DeliverLostNotifications(const std::string& purchase_id) {
  const absl::Time now = absl::Now();
  // The start must still be within Apple's limit when the last page is fetched.
  const AppleApi::NotificationQuery query = {
      .since = now - AppleApi::NotificationRetention(app_.environment) + absl::Hours(2),
      .until = now,
      .undelivered_only = true,
      .transaction_id = purchase_id};
  const auto fetch_page = [&](const std::string& token) {
    return api_.GetNotificationHistory(app_, query, token);
  };
  ASSIGN_OR_RETURN(const std::vector<Json> records,
                   ReadAllPages(fetch_page, "notificationHistory", "paginationToken"));
  for (const Json& record : records) {
    ASSIGN_OR_RETURN(Events events, reader_.ReadNotification(record, ValidAt::kSignedDate));
    RETURN_IF_ERROR(DeliverAppleNotification(link_, std::move(events), Arrival::kFound).status());
  }
  return absl::OkStatus();
}

}  // namespace entitled::edge
