#include "edge/apple/verifier.h"

#include <openssl/err.h>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "edge/base/errors.h"
#include "edge/base/tokens.h"

namespace entitled::edge {
namespace {

constexpr size_t kMaxChains = 64;
constexpr size_t kMaxJwsHeaderBytes = size_t{32} << 10;

// The member that names the app. It is `data` for most types, but each new family of types has brought a new
// name.
Json SubjectOf(const Json& payload) {
  if (Json data = payload["data"]; data.present()) return data;
  for (const Json& member : payload.items()) {
    if (member["bundleId"].present()) return member;
  }
  return {};
}

absl::Status BadEnvironment() { return WrongApp("the environment must be Production or Sandbox throughout"); }
absl::Status BadBundle() { return WrongApp("the bundle id is not one given to --apple-bundle-id"); }

}  // namespace

absl::StatusOr<Json> AppleVerifier::VerifySignature(absl::string_view jws, ValidAt valid_at) {
  // OpenSSL keeps errors for each thread, and would report these as the next TLS call's.
  const absl::Cleanup forget_errors = ERR_clear_error;
  ASSIGN_OR_RETURN(const JwsParts parts, SplitJws(jws));
  std::shared_ptr<AppleChain> chain;
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = chains_.find(parts.header); found != chains_.end()) chain = found->second;
  }
  const bool new_chain = chain == nullptr;
  if (new_chain) {
    if (parts.header.size() > kMaxJwsHeaderBytes) return NotAuthentic("the JWS header is too long");
    ASSIGN_OR_RETURN(const Json header, DecodeJwsPart(parts.header));
    if (header["alg"].text() != "ES256") return NotAuthentic("the algorithm must be ES256");
    ASSIGN_OR_RETURN(chain, AppleChain::Build(header["x5c"], roots_));
  }
  // Anyone can copy Apple's certificates, so check the signature before caching them or calling a responder.
  if (!chain->Signed(parts.signed_text, parts.signature)) return NotAuthentic("the signature is wrong");
  if (new_chain) {
    const std::lock_guard lock(mutex_);
    if (chains_.size() >= kMaxChains) chains_.clear();
    chain = chains_.try_emplace(parts.header, chain).first->second;
  }

  ASSIGN_OR_RETURN(Json payload, DecodeJwsPart(parts.payload));
  const absl::Time now = absl::Now();
  if (!chain->ValidAt(valid_at == ValidAt::kNow ? now : payload["signedDate"].time().value_or(now))) {
    return NotAuthentic("a certificate is out of date");
  }
  // Responders need not answer for certificates that have expired.
  if (chain->ValidAt(now)) RETURN_IF_ERROR(chain->CheckRevocation(ocsp_));
  return payload;
}

absl::StatusOr<Json> AppleVerifier::VerifyTransaction(absl::string_view jws, ValidAt valid_at) {
  ASSIGN_OR_RETURN(Json transaction, VerifySignature(jws, valid_at));
  if (!apps_.contains(transaction["bundleId"].string())) return BadBundle();
  if (AppleEnvironment(transaction) == v1::ENVIRONMENT_UNSPECIFIED) return BadEnvironment();
  return transaction;
}

absl::StatusOr<AppleNotification> AppleVerifier::VerifyNotification(absl::string_view jws, ValidAt valid_at) {
  AppleNotification notification;
  ASSIGN_OR_RETURN(notification.payload, VerifySignature(jws, valid_at));
  const Json subject = SubjectOf(notification.payload);
  notification.bundle_id = subject["bundleId"].string();
  notification.environment = AppleEnvironment(subject);
  if (const Json id = subject["externalPurchaseId"]; id.present()) {
    notification.environment = absl::StartsWith(id.text(), "SANDBOX") ? v1::SANDBOX : v1::PRODUCTION;
  }

  const auto app = apps_.find(notification.bundle_id);
  if (app == apps_.end()) return BadBundle();
  // Apple leaves the id out in the sandbox.
  if (notification.environment == v1::PRODUCTION && subject["appAppleId"].integer() != app->second) {
    return WrongApp("appAppleId is not the one given to --apple-app-id");
  }
  if (notification.environment == v1::ENVIRONMENT_UNSPECIFIED) return BadEnvironment();

  if (const Json nested = subject["signedTransactionInfo"]; nested.present()) {
    ASSIGN_OR_RETURN(notification.transaction, VerifyTransaction(nested.text(), valid_at));
    if (notification.transaction["bundleId"].text() != notification.bundle_id) {
      return WrongApp("the transaction is for another app than its notification");
    }
    if (AppleEnvironment(notification.transaction) != notification.environment) return BadEnvironment();
  }
  if (const Json nested = subject["signedRenewalInfo"]; nested.present()) {
    ASSIGN_OR_RETURN(notification.renewal, VerifySignature(nested.text(), valid_at));
    if (AppleEnvironment(notification.renewal) != notification.environment) return BadEnvironment();
  }
  return notification;
}

}  // namespace entitled::edge
