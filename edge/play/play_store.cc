#include "edge/play/play_store.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/proto_time.h"
#include "edge/base/keyed_lock.h"
#include "edge/play/api.h"
#include "edge/play/push_auth.h"
#include "edge/relay/recovery.h"

namespace entitled::edge {
namespace {

constexpr absl::Duration kLockPatience = absl::Seconds(8);

class PlayStore final : public Storefront {
 public:
  PlayStore(const PlayOptions& options, std::unique_ptr<PlayApi> api, ServiceLink link, StoreClient& http)
      : options_(options),
        api_(std::move(api)),
        link_(std::move(link)),
        authenticator_(options.keys_url, options.push_audience, options.push_account, http) {}

  v1::Store store() const override { return v1::PLAY_STORE; }
  const char* label() const override { return kPlayLabel; }
  std::vector<std::string> api_apps() const override { return options_.packages; }

  void Receive(const Webhook& webhook, OutcomeCallback done) override { done(DeliverPush(webhook)); }
  bool fetches_for_webhooks() const override { return true; }

  absl::StatusOr<Events> ReadReceipt(const v1::SubmitReceiptRequest& request) override {
    const v1::PlayReceipt& receipt = request.play_receipt();
    RETURN_IF_ERROR(CheckPackage(receipt.package_name()));
    PlayPurchase purchase = {.package_name = receipt.package_name(),
                             .token = IfUsable(receipt.purchase_token(), limits::kPurchaseIdBytes)};
    if (purchase.token.empty()) return Malformed("play_receipt.purchase_token is missing or is not a token");
    return locks_.Run(purchase.token, kLockPatience, [&]() -> absl::StatusOr<Events> {
      // Only the time matters: what a token proves can change, so a receipt is always fetched.
      RETURN_IF_ERROR(IsKnown("receipt", purchase).status());
      RETURN_IF_ERROR(
          api_->FindState(receipt.subscription() ? PlayKind::kSubscription : PlayKind::kProduct, purchase));
      if (!purchase.state.present()) return NotAuthentic("Google does not know the token for this package");
      RETURN_IF_ERROR(FetchOrders(purchase));
      return MapPlayPurchase(purchase);
    });
  }

  absl::StatusOr<PurchaseIds> Perform(const v1::Task& task) override {
    RETURN_IF_ERROR(task.kind() == v1::Task::ACKNOWLEDGE_PURCHASE ? Acknowledge(task) : ReviewRefund(task));
    return PurchaseIds();
  }

  absl::Status Recover(const std::string& app_id, Recovery& recovery) override {
    const absl::Time since = recovery.Since(absl::Hours(24) * 30);
    const auto deliver = [&](const Json& row) -> absl::StatusOr<v1::Outcome> {
      ASSIGN_OR_RETURN(const PlayNotification notification, ParseVoidedRow(app_id, row));
      ASSIGN_OR_RETURN(const v1::Outcome outcome, Deliver(notification));
      // A new row costs a call from each quota of 50 a second. Most of that is left to live traffic.
      if (outcome != v1::DUPLICATE) recovery.SleepUntil(absl::Now() + absl::Milliseconds(100)).IgnoreError();
      return outcome;
    };
    return recovery.Read({
        // Half of the quota, which is 30 pages in 30 seconds.
        .spacing = absl::Seconds(2),
        .fetch_page = [&](const std::string& token) { return api_->ListVoided(app_id, since, token); },
        .next_token = [](const Json& page) { return page["tokenPagination"]["nextPageToken"].string(); },
        .records_field = "voidedPurchases",
        .deliver = deliver,
    });
  }

 private:
  absl::StatusOr<v1::Outcome> DeliverPush(const Webhook& webhook) {
    RETURN_IF_ERROR(authenticator_.Check(webhook.authorization));
    ASSIGN_OR_RETURN(const PlayNotification notification, ParsePush(webhook.body));
    RETURN_IF_ERROR(CheckPackage(notification.package_name));
    return Deliver(notification);
  }

  absl::Status CheckPackage(const std::string& name) const {
    const bool ours =
        std::find(options_.packages.begin(), options_.packages.end(), name) != options_.packages.end();
    return ours ? absl::OkStatus() : WrongApp("the package is not one given to --google-package");
  }

  // Also sets the time of the fetch that is to follow.
  absl::StatusOr<bool> IsKnown(const std::string& event_id, PlayPurchase& purchase) const {
    ASSIGN_OR_RETURN(const auto answer, link_.Check(v1::PLAY_STORE, purchase.package_name, event_id));
    purchase.fetch_time = FromProto(answer.database_time());
    return answer.known();
  }

  // Holds `key` from the question to the commit, so copies of a message that arrive together fetch once, and
  // of two snapshots the later stamp has the later state.
  template <typename Work>
  absl::StatusOr<v1::Outcome> UnlessKnown(const std::string& key, const PlayNotification& notification,
                                          PlayPurchase& purchase, const Work& work) {
    return locks_.Run(key, kLockPatience, [&]() -> absl::StatusOr<v1::Outcome> {
      ASSIGN_OR_RETURN(const bool known, IsKnown(notification.event_id, purchase));
      if (known) return v1::DUPLICATE;
      return work();
    });
  }

  absl::StatusOr<v1::Outcome> Deliver(const PlayNotification& notification) {
    PlayPurchase purchase = {
        .package_name = notification.package_name, .token = notification.token, .kind = notification.kind};
    const auto fetch_and_commit = [&]() -> absl::StatusOr<v1::Outcome> {
      if (notification.type != PlayNotification::Type::kOther && !purchase.token.empty()) {
        RETURN_IF_ERROR(purchase.kind == PlayKind::kUnknown ? api_->FindState(PlayKind::kProduct, purchase)
                                                            : api_->FetchState(purchase.kind, purchase));
        RETURN_IF_ERROR(FetchOrders(purchase));
        RETURN_IF_ERROR(api_->FetchOrder(notification.order_id, purchase));
      }
      return link_.Deliver(MapPlayNotification(notification, purchase));
    };
    const auto under_token = [&] {
      return UnlessKnown(purchase.token, notification, purchase, fetch_and_commit);
    };
    if (notification.type != PlayNotification::Type::kRefundReview) return under_token();

    // No token has a control character, so this key is never one.
    return UnlessKnown(
        "\n" + notification.order_id, notification, purchase, [&]() -> absl::StatusOr<v1::Outcome> {
          RETURN_IF_ERROR(api_->FetchOrder(notification.order_id, purchase));
          const Json order = purchase.Order(notification.order_id);
          purchase.token = IfUsable(order["purchaseToken"].text(), limits::kPurchaseIdBytes);
          for (const Json& line : order["lineItems"].items()) {
            purchase.kind =
                line["subscriptionDetails"].present() ? PlayKind::kSubscription : PlayKind::kProduct;
          }
          return under_token();
        });
  }

  // Only an order has the price and the start of a period.
  absl::Status FetchOrders(PlayPurchase& purchase) const {
    RETURN_IF_ERROR(api_->FetchOrder(purchase.state["orderId"].string(), purchase));
    for (const Json& item : purchase.state["lineItems"].items()) {
      RETURN_IF_ERROR(api_->FetchOrder(item["latestSuccessfulOrderId"].string(), purchase));
    }
    return absl::OkStatus();
  }

  absl::Status Acknowledge(const v1::Task& task) {
    const PlayKind kind =
        task.product_kind() == v1::Product::SUBSCRIPTION ? PlayKind::kSubscription : PlayKind::kProduct;
    absl::Status status = api_->Acknowledge(task.app_id(), kind, task.product_id(), task.purchase_id());
    if (!IsRefusal(status)) return status;
    // The app may have got there first, or the catalog's kind may not be Google's, as with a prepaid pass.
    PlayPurchase purchase = {.package_name = task.app_id(), .token = task.purchase_id(), .kind = kind};
    RETURN_IF_ERROR(
        locks_.Run(purchase.token, kLockPatience, [&] { return api_->FindState(kind, purchase); }));
    if (IsAcknowledged(purchase)) return absl::OkStatus();
    if (purchase.kind == kind) return status;
    return api_->Acknowledge(task.app_id(), purchase.kind, task.product_id(), task.purchase_id());
  }

  absl::Status ReviewRefund(const v1::Task& task) const {
    const v1::RefundRequest& request = task.refund_request();
    if (request.response_token().empty()) return Malformed("the request's event has no response_token");
    const nlohmann::json body = {{"pendingRefundToken", request.response_token()},
                                 {"refundPreference", "NEUTRAL"},
                                 {"sampleContentProvided", options_.sample_content_provided},
                                 {"consumptionPercentageMilliunits", request.consumed_milli_percent()}};
    return api_->ReviewRefund(task.app_id(),
                              request.order_id().empty() ? request.transaction_id() : request.order_id(),
                              body.dump());
  }

  const PlayOptions options_;
  const std::unique_ptr<PlayApi> api_;
  const ServiceLink link_;
  PushAuthenticator authenticator_;
  KeyedLock locks_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Storefront>> OpenPlayStore(const PlayOptions& options, ServiceLink link,
                                                          StoreClient& http) {
  ASSIGN_OR_RETURN(auto api, PlayApi::Open(options.credentials, options.api_url, options.token_url, http));
  return std::make_unique<PlayStore>(options, std::move(api), std::move(link), http);
}

}  // namespace entitled::edge
