#include "edge/play/push_auth.h"

#include <openssl/core_names.h>
#include <openssl/param_build.h>

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "edge/base/crypto.h"
#include "edge/base/errors.h"
#include "edge/base/tokens.h"

namespace entitled::edge {
namespace {

// Anyone can name a key that we lack, and must not be able to make us flood Google with it.
constexpr absl::Duration kKeySearchSpacing = absl::Seconds(10);

Owned<BIGNUM, BN_free> JwkNumber(const Json& field) {
  std::string bytes;
  if (!absl::WebSafeBase64Unescape(field.text(), &bytes) || bytes.empty()) return nullptr;
  return Owned<BIGNUM, BN_free>(BN_bin2bn(Bytes(bytes), static_cast<int>(bytes.size()), nullptr));
}

// Null if it is not an RSA key.
Key KeyFromJwk(const Json& jwk) {
  const auto modulus = JwkNumber(jwk["n"]);
  const auto exponent = JwkNumber(jwk["e"]);
  if (jwk["kty"].text() != "RSA" || modulus == nullptr || exponent == nullptr) return nullptr;
  const Owned<OSSL_PARAM_BLD, OSSL_PARAM_BLD_free> builder(OSSL_PARAM_BLD_new());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, modulus.get());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, exponent.get());
  const Owned<OSSL_PARAM, OSSL_PARAM_free> parameters(OSSL_PARAM_BLD_to_param(builder.get()));
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr));
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata_init(context.get());
  EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get());
  return Key(key);
}

absl::Duration MaxAge(absl::string_view cache_control) {
  for (absl::string_view directive : absl::StrSplit(cache_control, absl::ByAnyChar(", "))) {
    if (int64_t seconds = 0;
        absl::ConsumePrefix(&directive, "max-age=") && absl::SimpleAtoi(directive, &seconds)) {
      return std::clamp(absl::Seconds(seconds), absl::Seconds(1), absl::Hours(24));
    }
  }
  return absl::Hours(1);
}

}  // namespace

absl::Status PushAuthenticator::Check(absl::string_view authorization) {
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) {
    return NotAuthentic("there is no bearer token; enable authentication on the push subscription");
  }
  const absl::string_view token = authorization.substr(kScheme.size());
  const absl::StatusOr<JwsParts> parts = SplitJws(token);
  const Json header = parts.ok() ? DecodeJwsPart(parts->header).value_or(Json()) : Json();
  const Json claims = parts.ok() ? DecodeJwsPart(parts->payload).value_or(Json()) : Json();
  // The library passes a token with no expiry, and takes a negative one for the far future.
  if (!header.present() || claims["exp"].integer().value_or(0) <= 0)
    return NotAuthentic("the token is not a JWT with an expiry");
  ASSIGN_OR_RETURN(const std::string key, FindKey(header["kid"].string()));
  RETURN_IF_ERROR(VerifyRs256Jwt(token, key, audience_));
  if (absl::StripPrefix(claims["iss"].text(), "https://") != "accounts.google.com") {
    return NotAuthentic("the token's issuer is not Google");
  }
  // Google signs a token with any audience for anyone, so this is the check that counts.
  if (!absl::EqualsIgnoreCase(claims["email"].text(), account_) || !claims["email_verified"].is_true()) {
    return NotAuthentic("the token is not that of --google-push-account");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> PushAuthenticator::FindKey(const std::string& key_id) {
  const auto fetch = [this] { return FetchKeys(); };
  absl::Time since = absl::Now();
  ASSIGN_OR_RETURN(Keys keys, keys_.Get(fetch));
  if (!keys->contains(key_id)) {
    {
      const std::lock_guard lock(mutex_);
      if (since > search_time_ + kKeySearchSpacing) search_time_ = since;
      since = search_time_;
    }
    ASSIGN_OR_RETURN(keys, keys_.Refresh(fetch, since));
  }
  const auto key = keys->find(key_id);
  if (key == keys->end()) return NotAuthentic("the token's key is not one of Google's");
  return key->second;
}

absl::StatusOr<Expiring<PushAuthenticator::Keys>> PushAuthenticator::FetchKeys() const {
  ASSIGN_OR_RETURN(const StoreReply reply, http_.Send({.name = "google_keys", .url = keys_url_}));
  std::map<std::string, std::string> keys;
  for (const Json& jwk : Json::Parse(reply.body, "").value_or(Json())["keys"].items()) {
    if (const Key key = KeyFromJwk(jwk)) keys[jwk["kid"].string()] = PublicKeyPem(key.get());
  }
  if (keys.empty()) return StoreUnavailable("--google-keys-url gave no RSA keys");
  return Expiring<Keys>{std::make_shared<const decltype(keys)>(std::move(keys)),
                        absl::Now() + MaxAge(reply.cache_control)};
}

}  // namespace entitled::edge
