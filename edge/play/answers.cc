#include "edge/play/answers.h"

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "edge/base/errors.h"

namespace entitled::edge::play {

Kind LikelyKind(const v1::Task& task) {
  return task.product_kind() == v1::Product::SUBSCRIPTION ? Kind::kSubscription : Kind::kProduct;
}

absl::Status Acknowledge(Api& api, const PlayOptions& options, const v1::Task& task) {
  // With the pauses between them, these take about an hour.
  constexpr int kAttemptsAtUnknownToken = 15;
  const bool bought_again =
      task.product_kind() == v1::Product::CONSUMABLE || task.product_kind() == v1::Product::PASS;
  const auto consumes = [&](Kind kind) { return options.consume && bought_again && kind == Kind::kProduct; };
  const auto send = [&](Kind kind, const std::string& product_id) {
    return consumes(kind) ? api.Consume(task.app_id(), product_id, task.purchase_id())
                          : api.Acknowledge(task.app_id(), kind, product_id, task.purchase_id());
  };
  absl::Status status = send(LikelyKind(task), task.product_id());
  if (!IsRefusal(status)) return status;

  // Google also refuses good purchases now and then, so only its state says whether to go on.
  Purchase purchase = {.package_name = task.app_id(), .token = task.purchase_id()};
  RETURN_IF_ERROR(api.FindState(LikelyKind(task), purchase));
  if (consumes(purchase.kind) ? purchase.IsConsumed() : purchase.IsAcknowledged()) return absl::OkStatus();
  if (purchase.state.present()) {
    // Google has ended it already, and waits for nothing.
    if (purchase.StateName() == "CANCELLED" || purchase.StateName() == "EXPIRED") return absl::OkStatus();
    const std::vector<Json> items =
        purchase.state[purchase.kind == Kind::kSubscription ? "lineItems" : "productLineItem"].items();
    status = send(purchase.kind, items.size() == 1 ? items[0]["productId"].string() : task.product_id());
  } else if (purchase.gone || task.attempt() >= kAttemptsAtUnknownToken) {
    return status;
  }
  return IsRefusal(status) ? StoreUnavailable("the purchase is not acknowledged yet: ", status.message())
                           : status;
}

absl::Status ReviewRefund(Api& api, const PlayOptions& options, const v1::Task& task) {
  const v1::RefundRequest& request = task.refund_request();
  if (request.response_token().empty()) return Malformed("the request's event has no response_token");
  nlohmann::json body = {{"pendingRefundToken", request.response_token()},
                         {"refundPreference", "NEUTRAL"},
                         {"sampleContentProvided", options.sample_content_provided}};
  if (request.has_consumed_milli_percent())
    body["consumptionPercentageMilliunits"] = request.consumed_milli_percent();
  return api.ReviewRefund(
      task.app_id(), request.order_id().empty() ? request.transaction_id() : request.order_id(), body.dump());
}

}  // namespace entitled::edge::play
