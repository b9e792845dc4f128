#pragma once

#include <string>
#include <vector>

#include "absl/strings/substitute.h"
#include "absl/time/time.h"
#include "common/api.h"
#include "tests/support/fields.h"
#include "tests/support/matchers.h"

namespace entitled::test {

// Whether the message has these fields, whatever else it has. A list must match in length.
bool Includes(const google::protobuf::Message& message, const std::string& text);
template <typename Message>
bool Includes(const absl::StatusOr<Message>& result, const std::string& text) {
  return result.ok() && Includes(*result, text);
}
MATCHER_P(HasText, text, absl::StrCat("has ", text)) { return Includes(arg, text); }

template <typename... Values>
auto Has(absl::string_view format, const Values&... values) {
  return HasText(absl::Substitute(format, values...));
}

// Twelve hours after the tests started, plus some days. So the present lies between days -1 and 0.
absl::Time Day(double day);
// The same as a Timestamp in text format.
std::string DayText(double day);

// A store event under construction. Each setter returns a changed copy.
class Event {
 public:
  explicit Event(v1::StoreEvent event) : event_(std::move(event)) {}

  template <typename... Values>
  Event With(absl::string_view format, const Values&... values) const {
    Event changed = *this;
    MergeText(absl::Substitute(format, values...), changed.event_);
    return changed;
  }
  Event Without(const std::string& field) const;
  // Sets event_time.
  Event On(double day) const { return With("event_time $0", DayText(day)); }
  // A subscription period, with a transaction id of its own.
  Event Period(double start_day, double expire_day) const;

  // The same content under a new event id and a later time.
  Event Again() const;
  // Later events about the same transaction.
  Event Then(v1::StoreEvent::Type type) const;
  Event Refund() const { return Then(v1::StoreEvent::REFUND); }
  Event Reversal() const { return Then(v1::StoreEvent::REFUND_REVERSED); }
  Event RefundRequest() const { return Then(v1::StoreEvent::CONSUMPTION_REQUEST); }

  // The fields by which requests name the event, and its purchase.
  std::string Key() const;
  std::string PurchaseKey() const;

  const v1::StoreEvent& operator*() const { return event_; }
  const v1::StoreEvent* operator->() const { return &event_; }

 private:
  v1::StoreEvent event_;
};

// The items of every page of a list.
template <typename Request, typename List, typename Items>
auto AllPages(Request request, List list, Items items) {
  std::vector<typename std::decay_t<decltype(items(*list(request)))>::value_type> all;
  do {
    const auto page = Must(list(request));
    all.insert(all.end(), items(page).begin(), items(page).end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return all;
}

// ALL_PAGES(client, ListEntries, entries, fields)
#define ALL_PAGES(client, Rpc, items, fields)                                         \
  AllPages<v1::Rpc##Request>(                                                         \
      fields, [&](const v1::Rpc##Request& request) { return (client).Rpc(request); }, \
      [](const v1::Rpc##Response& page) -> const auto& { return page.items(); })

}  // namespace entitled::test
