#pragma once

#include <cstdint>
#include <string>

#include "tests/edge/stores/pki.h"

// Payloads as the App Store writes and signs them.
namespace entitled::test {

inline constexpr int64_t kAppAppleId = 1234;
inline constexpr const char* kAppleLeafMark = "1.2.840.113635.100.6.11.1";
inline constexpr const char* kAppleIntermediateMark = "1.2.840.113635.100.6.2.1";

// Unix milliseconds, this far from now.
inline int64_t Millis(absl::Duration from_now = absl::ZeroDuration()) {
  return absl::ToUnixMillis(absl::Now() + from_now);
}

struct AppleChainSpec {
  CertificateSpec root = {{{"basicConstraints", "critical,CA:TRUE"}}};
  CertificateSpec intermediate = {
      {{"basicConstraints", "critical,CA:TRUE"}, {kAppleIntermediateMark, "DER:0500"}}};
  CertificateSpec leaf = {{{kAppleLeafMark, "DER:0500"}}};

  AppleChainSpec& NameResponder(const std::string& url);
};

struct AppleSigner {
  // Has a root of its own, unless it is to share that of `sibling`.
  explicit AppleSigner(const AppleChainSpec& spec = {}, const AppleSigner* sibling = nullptr);

  std::string Sign(const json& payload) const { return SignJws(header, payload, leaf.key); }

  // Signs a notification and, if they are objects, the transaction and renewal info inside it.
  std::string SignNotification(json notification) const;
  // The body of its webhook.
  std::string Body(const json& notification) const;

  Identity root;
  Identity intermediate;
  Identity leaf;
  json header;
};

// Apple's transaction ids are all digits.
std::string NewAppleId();

// Now, and later than any before.
int64_t NextSignedDate();

// A new purchase of 100 gems in production, by a new account.
json AppleConsumable(const std::string& bundle_id, const json& patch = {});

// A new subscription, ten days into a period of thirty.
json AppleSubscription(const std::string& bundle_id, const json& patch = {});

// A renewal of the same subscription for thirty days, that starts this far from now.
json AppleLaterPeriod(const json& earlier, absl::Duration start, const json& patch = {});

// For a subscription that is set to renew.
json AppleRenewalInfo(const json& transaction, const json& patch = {});

// `type` may end in "/SUBTYPE". Each has a new id, and a later signedDate than the one before.
json AppleNotice(const std::string& type, const json& transaction, const json& renewal = {});

}  // namespace entitled::test
