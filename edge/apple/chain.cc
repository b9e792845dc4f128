#include "edge/apple/chain.h"

#include <openssl/ec.h>
#include <openssl/ocsp.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <vector>

#include "absl/strings/escaping.h"
#include "edge/base/errors.h"
#include "edge/base/tokens.h"

namespace entitled::edge {
namespace {

// Apple's root also signs for developers. Only these marks tell the App Store's own certificates apart.
constexpr const char* kLeafMark = "1.2.840.113635.100.6.11.1";
constexpr const char* kIntermediateMark = "1.2.840.113635.100.6.2.1";
constexpr absl::Duration kOcspLifetime = absl::Minutes(15);

bool HasExtension(const X509* certificate, const char* oid) {
  const Owned<ASN1_OBJECT, ASN1_OBJECT_free> object(OBJ_txt2obj(oid, /*no_name=*/1));
  return X509_get_ext_by_OBJ(certificate, object.get(), -1) >= 0;
}

absl::Time FromAsn1(const ASN1_TIME* time, absl::Time otherwise) {
  tm parts{};
  return time != nullptr && ASN1_TIME_to_tm(time, &parts) == 1 ? absl::FromTM(parts, absl::UTCTimeZone())
                                                               : otherwise;
}

}  // namespace

absl::StatusOr<TrustedRoots> ParseRoots(absl::string_view bytes) {
  TrustedRoots roots(X509_STORE_new(), X509_STORE_free);
  const Bio pem = Reading(bytes);
  const auto next = [&] { return Certificate(PEM_read_bio_X509(pem.get(), nullptr, nullptr, nullptr)); };
  Certificate root = CertificateFromDer(bytes);
  if (root == nullptr) root = next();
  if (root == nullptr) return absl::InvalidArgumentError("it holds no certificate in DER or PEM form");
  for (; root != nullptr; root = next()) X509_STORE_add_cert(roots.get(), root.get());
  return roots;
}

absl::StatusOr<std::shared_ptr<AppleChain>> AppleChain::Build(const Json& x5c, TrustedRoots roots) {
  const std::vector<Json> entries = x5c.items();
  if (entries.size() != 3) return NotAuthentic("x5c must hold three certificates");
  const Stack offered(sk_X509_new_null());
  for (const Json& entry : {entries[0], entries[1]}) {
    std::string der;
    Certificate certificate = absl::Base64Unescape(entry.text(), &der) ? CertificateFromDer(der) : nullptr;
    if (certificate == nullptr) return NotAuthentic("an entry of x5c is not a certificate");
    sk_X509_push(offered.get(), certificate.release());
  }
  X509* leaf = sk_X509_value(offered.get(), 0);

  const Owned<X509_STORE_CTX, X509_STORE_CTX_free> path(X509_STORE_CTX_new());
  X509_STORE_CTX_init(path.get(), roots.get(), leaf, offered.get());
  X509_STORE_CTX_set_flags(path.get(), X509_V_FLAG_NO_CHECK_TIME);
  if (X509_verify_cert(path.get()) != 1) {
    return NotAuthentic("the chain does not lead to --apple-root-ca: ",
                        X509_verify_cert_error_string(X509_STORE_CTX_get_error(path.get())));
  }
  auto chain = std::make_shared<AppleChain>();
  chain->certificates_.reset(X509_STORE_CTX_get1_chain(path.get()));
  if (sk_X509_num(chain->certificates_.get()) != 3 || !HasExtension(leaf, kLeafMark) ||
      !HasExtension(sk_X509_value(chain->certificates_.get(), 1), kIntermediateMark)) {
    return NotAuthentic("the certificates are not the App Store's");
  }
  EVP_PKEY* key = X509_get0_pubkey(leaf);
  chain->verifier_.reset(EVP_PKEY_CTX_new(key, nullptr));
  if (EVP_PKEY_is_a(key, "EC") != 1 || EVP_PKEY_get_bits(key) != 256 ||
      EVP_PKEY_verify_init(chain->verifier_.get()) != 1) {
    return NotAuthentic("the leaf's key is not one for ES256");
  }
  for (int i = 0; i < 3; ++i) {
    const X509* certificate = sk_X509_value(chain->certificates_.get(), i);
    chain->not_before_ =
        std::max(chain->not_before_, FromAsn1(X509_get0_notBefore(certificate), absl::InfiniteFuture()));
    chain->not_after_ =
        std::min(chain->not_after_, FromAsn1(X509_get0_notAfter(certificate), absl::InfinitePast()));
  }
  chain->roots_ = std::move(roots);
  return chain;
}

// The JWT library would parse the key again for each signature, which costs several times the check itself.
bool AppleChain::Signed(absl::string_view text, absl::string_view signature) const {
  constexpr int kHalf = 32;
  if (signature.size() != 2 * kHalf) return false;
  const Owned<ECDSA_SIG, ECDSA_SIG_free> pair(ECDSA_SIG_new());
  ECDSA_SIG_set0(pair.get(), BN_bin2bn(Bytes(signature), kHalf, nullptr),
                 BN_bin2bn(Bytes(signature) + kHalf, kHalf, nullptr));
  const std::string der = ToDer(i2d_ECDSA_SIG, pair.get());
  const std::string digest = Sha256(text);
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> verifier(EVP_PKEY_CTX_dup(verifier_.get()));
  return EVP_PKEY_verify(verifier.get(), Bytes(der), der.size(), Bytes(digest), digest.size()) == 1;
}

bool AppleChain::ValidAt(absl::Time time) const {
  return not_before_ - kClockSkew <= time && time <= not_after_ + kClockSkew;
}

absl::Status AppleChain::CheckRevocation(const OcspTransport& transport) {
  const auto ask = [&]() -> absl::StatusOr<Expiring<bool>> {
    ASSIGN_OR_RETURN(const Expiring<bool> intermediate, AskResponder(1, transport));
    if (!intermediate.value) return intermediate;
    ASSIGN_OR_RETURN(const Expiring<bool> leaf, AskResponder(0, transport));
    return Expiring<bool>{leaf.value, std::min(leaf.expire_time, intermediate.expire_time)};
  };
  ASSIGN_OR_RETURN(const bool good, unrevoked_.Get(ask));
  return good ? absl::OkStatus() : NotAuthentic("a certificate is revoked or unknown to its issuer");
}

absl::StatusOr<Expiring<bool>> AppleChain::AskResponder(int index, const OcspTransport& transport) const {
  const absl::Time latest = absl::Now() + kOcspLifetime;
  X509* certificate = sk_X509_value(certificates_.get(), index);
  const Owned<STACK_OF(OPENSSL_STRING), X509_email_free> urls(X509_get1_ocsp(certificate));
  if (sk_OPENSSL_STRING_num(urls.get()) <= 0) return Expiring<bool>{true, latest};

  const Owned<OCSP_REQUEST, OCSP_REQUEST_free> request(OCSP_REQUEST_new());
  OCSP_CERTID* id = OCSP_cert_to_id(EVP_sha256(), certificate, sk_X509_value(certificates_.get(), index + 1));
  OCSP_request_add0_id(request.get(), id);
  ASSIGN_OR_RETURN(const std::string der,
                   transport(sk_OPENSSL_STRING_value(urls.get(), 0), ToDer(i2d_OCSP_REQUEST, request.get())));

  const unsigned char* next = Bytes(der);
  const Owned<OCSP_RESPONSE, OCSP_RESPONSE_free> response(
      d2i_OCSP_RESPONSE(nullptr, &next, static_cast<long>(der.size())));
  const Owned<OCSP_BASICRESP, OCSP_BASICRESP_free> answer(
      response == nullptr ? nullptr : OCSP_response_get1_basic(response.get()));
  int status = V_OCSP_CERTSTATUS_UNKNOWN;
  ASN1_GENERALIZEDTIME* this_update = nullptr;
  ASN1_GENERALIZEDTIME* next_update = nullptr;
  // An answer with no end date would otherwise be good to replay for ever.
  const auto max_age = [&] { return next_update == nullptr ? absl::ToInt64Seconds(absl::Hours(24)) : -1; };
  if (answer == nullptr ||
      OCSP_basic_verify(answer.get(), certificates_.get(), roots_.get(), OCSP_NOEXPLICIT) != 1 ||
      OCSP_resp_find_status(answer.get(), id, &status, nullptr, nullptr, &this_update, &next_update) != 1 ||
      OCSP_check_validity(this_update, next_update, absl::ToInt64Seconds(kClockSkew), max_age()) != 1) {
    return StoreUnavailable("the OCSP responder gave no current answer signed for the issuer");
  }
  return Expiring<bool>{status == V_OCSP_CERTSTATUS_GOOD, std::min(latest, FromAsn1(next_update, latest))};
}

}  // namespace entitled::edge
