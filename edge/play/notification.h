#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "edge/base/json.h"

namespace entitled::edge {

// Which of the Play Developer API's two collections holds a token.
enum class PlayKind { kUnknown, kProduct, kSubscription };

// A real-time developer notification or a row of the voided purchases. Either only points at a purchase.
struct PlayNotification {
  enum class Type { kOther, kChange, kVoid, kPartialVoid, kRefundReview };

  Type type = Type::kOther;
  std::string event_id;
  std::string package_name;
  std::string store_type;
  PlayKind kind = PlayKind::kUnknown;
  // A refund review has only the order.
  std::string token;
  std::string order_id;
  std::string pending_refund_token;
  Json source;
};

// Reads the body of a Pub/Sub push.
absl::StatusOr<PlayNotification> ParsePush(absl::string_view body);

absl::StatusOr<PlayNotification> ParseVoidedRow(const std::string& package_name, const Json& row);

}  // namespace entitled::edge
