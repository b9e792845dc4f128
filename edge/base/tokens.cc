#include "edge/base/tokens.h"

#include <openssl/pem.h>

#include <jwt/jwt.hpp>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "edge/base/crypto.h"
#include "edge/base/errors.h"

namespace entitled::edge {

absl::StatusOr<JwsParts> SplitJws(absl::string_view jws) {
  const std::vector<absl::string_view> parts = absl::StrSplit(jws, absl::MaxSplits('.', 2));
  std::string signature;
  if (parts.size() != 3 || !absl::WebSafeBase64Unescape(parts[2], &signature) ||
      absl::WebSafeBase64Escape(signature) != parts[2]) {
    return NotAuthentic("not a JWS in compact form");
  }
  return JwsParts{parts[0], parts[1], jws.substr(0, parts[0].size() + 1 + parts[1].size()), signature};
}

absl::StatusOr<Json> DecodeJwsPart(absl::string_view part) {
  std::string text;
  if (!absl::WebSafeBase64Unescape(part, &text)) return NotAuthentic("a part of the JWS is not base64url");
  return Json::Parse(text, "a part of the JWS");
}

absl::Status VerifyRs256Jwt(absl::string_view jwt, const std::string& public_key_pem,
                            const std::string& audience) {
  // The library asserts on an algorithm that it does not know or text that is not base64, and takes JSON of
  // any depth.
  ASSIGN_OR_RETURN(const JwsParts parts, SplitJws(jwt));
  ASSIGN_OR_RETURN(const Json header, DecodeJwsPart(parts.header));
  RETURN_IF_ERROR(DecodeJwsPart(parts.payload).status());
  if (header["alg"].text() != "RS256") return NotAuthentic("the token's algorithm must be RS256");
  std::error_code error;
  try {
    namespace with = jwt::params;
    jwt::decode(std::string(jwt), with::algorithms({"RS256"}), error, with::secret(public_key_pem),
                with::aud(audience), with::leeway(static_cast<uint32_t>(absl::ToInt64Seconds(kClockSkew))));
  } catch (const std::exception&) {
    return NotAuthentic("the token is malformed");
  }
  return error ? NotAuthentic("the token is refused: ", error.message()) : absl::OkStatus();
}

absl::StatusOr<JwtSigner> JwtSigner::Open(Algorithm algorithm, std::string private_key_pem,
                                          std::string key_id, absl::string_view what) {
  // With no passphrase at all, OpenSSL would ask for one on the terminal.
  std::string passphrase;
  const Key key(PEM_read_bio_PrivateKey(Reading(private_key_pem).get(), nullptr, nullptr, passphrase.data()));
  const char* type = algorithm == Algorithm::kEs256 ? "EC" : "RSA";
  if (key == nullptr || EVP_PKEY_is_a(key.get(), type) != 1) {
    return absl::InvalidArgumentError(
        absl::StrCat(what, " must hold an ", type, " private key in PEM form, without a passphrase"));
  }
  JwtSigner signer;
  signer.algorithm_ = algorithm;
  signer.private_key_pem_ = std::move(private_key_pem);
  signer.key_id_ = std::move(key_id);
  return signer;
}

absl::StatusOr<std::string> JwtSigner::Sign(const std::map<std::string, std::string>& claims,
                                            absl::Duration lifetime) const {
  namespace with = jwt::params;
  try {
    jwt::jwt_object token{with::algorithm(algorithm_ == Algorithm::kEs256 ? "ES256" : "RS256"),
                          with::secret(private_key_pem_)};
    if (!key_id_.empty()) token.header().add_header("kid", key_id_);
    for (const auto& [name, value] : claims) token.add_claim(name, value);
    const absl::Time now = absl::Now();
    token.add_claim("iat", absl::ToUnixSeconds(now)).add_claim("exp", absl::ToUnixSeconds(now + lifetime));
    return token.signature();
  } catch (const std::exception&) {
    return absl::InternalError("cannot sign a token with the configured key and ids");
  }
}

}  // namespace entitled::edge
