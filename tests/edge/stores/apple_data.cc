#include "tests/edge/stores/apple_data.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "tests/support/builders.h"

namespace entitled::test {

AppleChainSpec& AppleChainSpec::NameResponder(const std::string& url) {
  for (CertificateSpec* spec : {&intermediate, &leaf})
    spec->extensions["authorityInfoAccess"] = "OCSP;URI:" + url;
  return *this;
}

AppleSigner::AppleSigner(const AppleChainSpec& spec, const AppleSigner* sibling)
    : root(sibling == nullptr ? Identity::Issue(spec.root, nullptr) : sibling->root),
      intermediate(Identity::Issue(spec.intermediate, &root)),
      leaf(Identity::Issue(spec.leaf, &intermediate)) {
  header["alg"] = "ES256";
  for (const Identity* link : {&leaf, &intermediate, &root})
    header["x5c"].push_back(absl::Base64Escape(link->der()));
}

std::string AppleSigner::SignNotification(json notification) const {
  for (const char* field : {"/data/signedTransactionInfo", "/data/signedRenewalInfo"}) {
    const json::json_pointer nested(field);
    if (notification.contains(nested) && notification[nested].is_object())
      notification[nested] = Sign(notification[nested]);
  }
  return Sign(notification);
}

std::string AppleSigner::Body(const json& notification) const {
  return R"({"signedPayload":")" + SignNotification(notification) + R"("})";
}

std::string NewAppleId() {
  static std::atomic<int64_t> last = 2'000'000'000'000'000 + absl::ToUnixMillis(absl::Now());
  return std::to_string(++last);
}

json AppleConsumable(const std::string& bundle_id, const json& patch) {
  const std::string id = NewAppleId();
  return Patched({{"transactionId", id},
                  {"originalTransactionId", id},
                  {"bundleId", bundle_id},
                  {"productId", "gems_100"},
                  {"type", "Consumable"},
                  {"quantity", 1},
                  {"purchaseDate", Millis(-absl::Hours(240))},
                  {"originalPurchaseDate", Millis(-absl::Hours(240))},
                  {"signedDate", Millis()},
                  {"appAccountToken", absl::AsciiStrToLower(UniqueId("player"))},
                  {"inAppOwnershipType", "PURCHASED"},
                  {"transactionReason", "PURCHASE"},
                  {"environment", "Production"},
                  {"storefront", "USA"},
                  {"storefrontId", "143441"},
                  {"price", 9990},
                  {"currency", "USD"}},
                 patch);
}

json AppleSubscription(const std::string& bundle_id, const json& patch) {
  return Patched(AppleConsumable(bundle_id, {{"productId", "vip_monthly"},
                                             {"type", "Auto-Renewable Subscription"},
                                             {"webOrderLineItemId", UniqueId("period")},
                                             {"subscriptionGroupIdentifier", "55555"},
                                             {"expiresDate", Millis(absl::Hours(480))}}),
                 patch);
}

json AppleLaterPeriod(const json& earlier, absl::Duration start, const json& patch) {
  return Patched(Patched(earlier, {{"transactionId", NewAppleId()},
                                   {"webOrderLineItemId", NewAppleId()},
                                   {"transactionReason", "RENEWAL"},
                                   {"purchaseDate", Millis(start)},
                                   {"expiresDate", Millis(start + absl::Hours(30 * 24))}}),
                 patch);
}

int64_t NextSignedDate() {
  static std::mutex mutex;
  static int64_t last = 0;
  const std::lock_guard lock(mutex);
  return last = std::max(last + 1, Millis());
}

json AppleRenewalInfo(const json& transaction, const json& patch) {
  return Patched({{"originalTransactionId", transaction.at("originalTransactionId")},
                  {"productId", transaction.at("productId")},
                  {"autoRenewProductId", transaction.at("productId")},
                  {"autoRenewStatus", 1},
                  {"renewalDate", transaction.at("expiresDate")},
                  {"signedDate", NextSignedDate()},
                  {"environment", transaction.at("environment")}},
                 patch);
}

json AppleNotice(const std::string& type, const json& transaction, const json& renewal) {
  const std::pair<std::string, std::string> types = absl::StrSplit(type, '/');
  json notification = {{"notificationType", types.first},
                       {"notificationUUID", UniqueId("notification")},
                       {"version", "2.0"},
                       {"signedDate", NextSignedDate()},
                       {"data",
                        {{"bundleId", transaction.at("bundleId")},
                         {"environment", transaction.at("environment")},
                         {"signedTransactionInfo", transaction}}}};
  if (!types.second.empty()) notification["subtype"] = types.second;
  if (transaction.at("environment") == "Production") notification["data"]["appAppleId"] = kAppAppleId;
  if (transaction.contains("expiresDate")) {
    notification["data"]["signedRenewalInfo"] = AppleRenewalInfo(transaction, renewal);
  }
  return notification;
}

}  // namespace entitled::test
