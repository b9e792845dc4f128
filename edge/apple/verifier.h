#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "edge/apple/chain.h"
#include "edge/apple/mapping.h"

namespace entitled::edge {

// When a payload's certificates must be in date.
enum class ValidAt { kNow, kSignedDate };

// Proves that Apple signed a payload, for one of our apps. Nothing in a payload turns a check off.
// Thread-safe.
class AppleVerifier {
 public:
  // Each bundle id with its Apple id.
  using Apps = std::map<std::string, int64_t>;

  AppleVerifier(TrustedRoots roots, Apps apps, OcspTransport ocsp)
      : roots_(std::move(roots)), apps_(std::move(apps)), ocsp_(std::move(ocsp)) {}

  // A signedPayload, with the transaction and renewal info inside it.
  absl::StatusOr<AppleNotification> VerifyNotification(absl::string_view jws, ValidAt valid_at);

  absl::StatusOr<Json> VerifyTransaction(absl::string_view jws, ValidAt valid_at);

  // The payload of any JWS, whatever app it is for.
  absl::StatusOr<Json> VerifySignature(absl::string_view jws, ValidAt valid_at);

 private:
  const TrustedRoots roots_;
  const Apps apps_;
  const OcspTransport ocsp_;

  std::mutex mutex_;
  // By encoded header, which is the same for everything that one key signs.
  absl::flat_hash_map<std::string, std::shared_ptr<AppleChain>> chains_;
};

}  // namespace entitled::edge
