#pragma once

#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "absl/time/clock.h"
#include "edge/base/crypto.h"

// Keys, certificates and signatures for the mock stores.
namespace entitled::test {

using nlohmann::json;
using TestKey = std::shared_ptr<EVP_PKEY>;

TestKey NewEcKey();
// Making one is slow, so each number stands for the same key throughout a run.
TestKey RsaKey(int number);
std::string PrivateKeyPem(const TestKey& key);

struct CertificateSpec {
  // In the notation of OpenSSL's configuration files.
  std::map<std::string, std::string> extensions;
  absl::Time not_before = absl::Now() - absl::Hours(24 * 400);
  absl::Time not_after = absl::Now() + absl::Hours(24 * 400);
};

struct Identity {
  // Signs itself if there is no issuer.
  static Identity Issue(const CertificateSpec& spec, const Identity* issuer);

  std::string der() const;
  std::string pem() const;

  TestKey key;
  std::shared_ptr<X509> certificate;
};

// ES256 or RS256, by the key and whatever the header says.
std::string SignJws(const json& header, const json& payload, const TestKey& key);

// The header and claims of a JWT, if the key signed it and it is in date.
struct VerifiedJwt {
  json header;
  json claims;
};
std::optional<VerifiedJwt> VerifyJwt(const std::string& jwt, const TestKey& key,
                                     const std::string& algorithm);

// Applies a JSON merge patch, in which null removes a field.
inline json Patched(json base, const json& patch) {
  if (!patch.is_null()) base.merge_patch(patch);
  return base;
}

}  // namespace entitled::test
