#include "tests/api/messages.h"

#include <memory>

#include "absl/time/clock.h"
#include "google/protobuf/util/message_differencer.h"
#include "tests/support/builders.h"

namespace entitled::test {

bool Includes(const google::protobuf::Message& message, const std::string& text) {
  const std::unique_ptr<google::protobuf::Message> expected(message.New());
  MergeText(text, *expected);
  google::protobuf::util::MessageDifferencer differencer;
  differencer.set_scope(google::protobuf::util::MessageDifferencer::PARTIAL);
  return differencer.Compare(*expected, message);
}

absl::Time Day(double day) {
  static const absl::Time start = absl::FromUnixSeconds(absl::ToUnixSeconds(absl::Now()));
  return start + absl::Hours(24 * day + 12);
}

std::string DayText(double day) {
  return absl::StrCat("{seconds: ", absl::ToUnixSeconds(Day(day)), " nanos: 0}");
}

Event Event::Without(const std::string& field) const {
  Event changed = *this;
  v1::StoreEvent::GetReflection()->ClearField(&changed.event_,
                                              v1::StoreEvent::descriptor()->FindFieldByName(field));
  return changed;
}

Event Event::Period(double start_day, double expire_day) const {
  return Again().With("transaction_id: '$0' start_time $1 expire_time $2", UniqueId("period"),
                      DayText(start_day), DayText(expire_day));
}

Event Event::Again() const {
  v1::StoreEvent again = event_;
  const v1::StoreEvent fresh = FollowUp(event_, event_.type());
  again.set_event_id(fresh.event_id());
  *again.mutable_event_time() = fresh.event_time();
  return Event(again);
}

Event Event::Then(v1::StoreEvent::Type type) const { return Event(FollowUp(event_, type)); }

std::string Event::Key() const {
  return absl::Substitute("store: $0 app_id: '$1' event_id: '$2'", v1::Store_Name(event_.store()),
                          event_.app_id(), event_.event_id());
}

std::string Event::PurchaseKey() const {
  return absl::Substitute("store: $0 purchase_id: '$1'", v1::Store_Name(event_.store()),
                          event_.purchase_id());
}

}  // namespace entitled::test
