// Feeds each input to the edge as a webhook's body and, since no mutation can keep a signature good, also as
// what such a body holds once it is verified and fetched. webhook_seeds/ has inputs of each shape.

#include <glog/logging.h>

#include "absl/strings/escaping.h"
#include "edge/apple/verifier.h"
#include "edge/base/tokens.h"
#include "edge/play/mapping.h"

namespace entitled::edge {
namespace {

void CheckEvents(const Events& events) {
  CHECK(!events.empty());
  for (const v1::StoreEvent& event : events) {
    CHECK_NE(event.type(), v1::StoreEvent::TYPE_UNSPECIFIED);
    CHECK(event.price_micros() >= 0 && event.price_micros() <= limits::kAmount);
    CHECK(event.refunded_milli_percent() >= 0 &&
          event.refunded_milli_percent() <= limits::kWholeMilliPercent);
    CHECK_GE(event.refunded_quantity(), 0);
    CHECK_LE(event.raw_payload().size(), limits::kRawPayloadBytes);
    CHECK_EQ(event.account_id(), IfUsable(event.account_id()));
  }
}

void FuzzApple(const Json& input) {
  static auto* const verifier = new AppleVerifier({X509_STORE_new(), X509_STORE_free}, {{"app", 1}}, nullptr);
  const std::string with_header = absl::WebSafeBase64Escape(input["header"].Dump()) + ".e30.";
  for (const std::string& jws : {input["signedPayload"].string(), with_header}) {
    CHECK(!verifier->VerifyNotification(jws, ValidAt::kNow).ok()) << "no root is trusted";
  }
  const auto event =
      MapAppleNotification({"app", AppleEnvironment(input), input, input["transaction"], input["renewal"]});
  if (event.ok()) CheckEvents({*event});
  if (const auto receipt = MapAppleReceipt(input["transaction"]); receipt.ok()) CheckEvents(*receipt);
}

void FuzzPlay(const absl::StatusOr<play::Notification>& notification, const Json& input) {
  if (!notification.ok()) return;
  play::Purchase purchase = {"app", notification->token, absl::FromUnixSeconds(1'800'000'000),
                             notification->kind, input["state"]};
  for (const Json& order : input["orders"].items()) purchase.orders[order["orderId"].string()] = order;
  if (purchase.token.empty())
    purchase.token = purchase.Order(notification->order_id)["purchaseToken"].string();
  CheckEvents(play::MapPurchase(purchase));
  CheckEvents(play::MapNotification(*notification, purchase));
}

void FuzzWebhook(absl::string_view body) {
  const absl::StatusOr<Json> input = Json::Parse(body, "the input");
  if (!input.ok()) return;
  FuzzApple(*input);
  CHECK(!VerifyRs256Jwt((*input)["bearer"].text(), "not a key", "audience").ok());
  FuzzPlay(play::ParsePush(body), *input);
  FuzzPlay(play::ParsePush(absl::StrCat(R"({"message":{"messageId":"1","data":")",
                                        absl::Base64Escape(input->Dump()), R"("}})")),
           *input);
  FuzzPlay(play::ParseVoidedRow("app", (*input)["row"]), *input);
}

}  // namespace
}  // namespace entitled::edge

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  entitled::edge::FuzzWebhook({reinterpret_cast<const char*>(data), size});
  return 0;
}
