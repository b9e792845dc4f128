#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "common/limits.h"
#include "common/proto_time.h"
#include "entitled/v1/event.pb.h"

// What the stores' mappings share. An optional field that the service would refuse is left out, so that it
// cannot cost a player the purchase.
namespace entitled::edge {

using Events = std::vector<v1::StoreEvent>;
// It must not block.
using OutcomeCallback = std::function<void(const absl::StatusOr<v1::Outcome>&)>;

// The text, or nothing if it is too long for an id or has control characters.
inline std::string IfUsable(absl::string_view text, size_t max_bytes = limits::kNameBytes) {
  const bool usable = text.size() <= max_bytes && std::none_of(text.begin(), text.end(), absl::ascii_iscntrl);
  return usable ? std::string(text) : "";
}

inline void SetPrice(std::optional<int64_t> micros, absl::string_view currency, v1::StoreEvent& event) {
  if (!micros || *micros < 0 || *micros > limits::kAmount) return;
  if (currency.size() != 3 || !std::all_of(currency.begin(), currency.end(), absl::ascii_isalpha)) return;
  event.set_price_micros(*micros);
  event.set_price_currency(std::string(currency));
}

// `amount` x `factor`, if `amount` is given, and the result is within the limit of a price.
inline std::optional<int64_t> Scaled(std::optional<int64_t> amount, int64_t factor) {
  if (!amount || *amount < 0 || factor < 1 || *amount > limits::kAmount / factor) return std::nullopt;
  return *amount * factor;
}

// Whether the event is the PURCHASE of a payment that started before `time`, or is not known to be later.
inline bool StartsBefore(absl::Time time, const v1::StoreEvent& event) {
  return event.type() == v1::StoreEvent::PURCHASE && FromProto(event.start_time()) < time;
}

inline void DropPurchasesBefore(absl::Time time, Events& events) {
  std::erase_if(events, [&](const v1::StoreEvent& event) { return StartsBefore(time, event); });
}

inline void SetRawPayload(absl::string_view payload, v1::StoreEvent& event) {
  if (payload.size() <= limits::kRawPayloadBytes) event.set_raw_payload(payload.data(), payload.size());
}

}  // namespace entitled::edge
