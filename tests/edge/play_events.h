#pragma once

#include <string>

#include "common/proto_time.h"
#include "edge/play/mapping.h"
#include "tests/edge/ledger.h"

// Runs the pure mapping of Google Play on a sale.
namespace entitled::test {

inline edge::play::Purchase Fetched(const PlaySale& sale, bool token_known = true) {
  const auto parse = [](const json& value) { return Must(edge::Json::Parse(value.dump(), "it")); };
  edge::play::Purchase purchase = {
      "app", sale.token, absl::Now(),
      sale.subscription() ? edge::play::Kind::kSubscription : edge::play::Kind::kProduct};
  if (token_known) purchase.state = parse(sale.state);
  for (const auto& [id, order] : sale.orders) purchase.orders[id] = parse(order);
  for (const auto& [id, product] : sale.products) purchase.rented_products[id] = parse(product);
  return purchase;
}

inline edge::Events MapPlay(const PlaySale& sale, const json& notification, bool token_known = true) {
  return edge::play::MapNotification(Must(edge::play::ParsePush(PushBody("app", notification, "42"))),
                                     Fetched(sale, token_known));
}

inline v1::StoreEvent OnlyEvent(const edge::Events& events) {
  EXPECT_EQ(events.size(), 1);
  return events.empty() ? v1::StoreEvent() : events.back();
}

inline v1::StoreEvent SnapshotOf(const PlaySale& sale) { return OnlyEvent(MapPlay(sale, sale.Changed(1))); }

inline std::string StampOf(const google::protobuf::Timestamp& time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", FromProto(time), absl::UTCTimeZone());
}

}  // namespace entitled::test
