#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "edge/base/json.h"

// JSON Web Signatures and Tokens.
namespace entitled::edge {

// How far our clock may be from a store's.
inline constexpr absl::Duration kClockSkew = absl::Minutes(1);

// The parts of a JWS in compact form, still in base64url and not verified. They point into its text.
struct JwsParts {
  absl::string_view header;
  absl::string_view payload;
  absl::string_view signed_text;
  std::string signature;  // Decoded.
};
absl::StatusOr<JwsParts> SplitJws(absl::string_view jws);

// The JSON object in a header or payload.
absl::StatusOr<Json> DecodeJwsPart(absl::string_view part);

// Checks a JWT's RS256 signature and audience, and that it is in date if it says.
absl::Status VerifyRs256Jwt(absl::string_view jwt, const std::string& public_key_pem,
                            const std::string& audience);

// Makes the JWTs that prove to a store who we are.
class JwtSigner {
 public:
  enum class Algorithm { kEs256, kRs256 };

  // The error calls the key `what`.
  static absl::StatusOr<JwtSigner> Open(Algorithm algorithm, std::string private_key_pem, std::string key_id,
                                        absl::string_view what);

  // Adds iat and exp to the claims.
  absl::StatusOr<std::string> Sign(const std::map<std::string, std::string>& claims,
                                   absl::Duration lifetime) const;

 private:
  Algorithm algorithm_ = Algorithm::kEs256;
  std::string private_key_pem_;
  std::string key_id_;
};

}  // namespace entitled::edge
