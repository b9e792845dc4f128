#include "tests/edge/stores/pki.h"

#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <openssl/x509v3.h>

#include <atomic>
#include <jwt/jwt.hpp>
#include <mutex>
#include <stdexcept>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace entitled::test {
namespace {

template <typename Write>
std::string Written(const Write& write) {
  const edge::Bio bio(BIO_new(BIO_s_mem()));
  write(bio.get());
  std::string text(BIO_pending(bio.get()), '\0');
  BIO_read(bio.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

}  // namespace

TestKey NewEcKey() { return {EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free}; }

TestKey RsaKey(int number) {
  static std::mutex mutex;
  static auto* const keys = new std::map<int, TestKey>;
  const std::lock_guard lock(mutex);
  TestKey& key = (*keys)[number];
  if (key == nullptr) key.reset(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", size_t{2048}), EVP_PKEY_free);
  return key;
}

std::string PrivateKeyPem(const TestKey& key) {
  return Written(
      [&](BIO* bio) { PEM_write_bio_PrivateKey(bio, key.get(), nullptr, nullptr, 0, nullptr, nullptr); });
}

Identity Identity::Issue(const CertificateSpec& spec, const Identity* issuer) {
  static std::atomic<long> serials = 0;
  const long serial = ++serials;
  Identity made = {NewEcKey(), {X509_new(), X509_free}};
  const Identity& signer = issuer == nullptr ? made : *issuer;
  X509* certificate = made.certificate.get();
  X509_set_version(certificate, X509_VERSION_3);
  ASN1_INTEGER_set(X509_get_serialNumber(certificate), serial);
  X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                             edge::Bytes(absl::StrCat("Test ", serial)), -1, -1, 0);
  X509_set_issuer_name(certificate, X509_get_subject_name(signer.certificate.get()));
  ASN1_TIME_set(X509_getm_notBefore(certificate), absl::ToTimeT(spec.not_before));
  ASN1_TIME_set(X509_getm_notAfter(certificate), absl::ToTimeT(spec.not_after));
  X509_set_pubkey(certificate, made.key.get());
  for (const auto& [name, value] : spec.extensions) {
    const edge::Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
        X509V3_EXT_nconf(nullptr, nullptr, name.c_str(), value.c_str()));
    if (extension == nullptr) throw std::invalid_argument("bad extension " + name);
    X509_add_ext(certificate, extension.get(), -1);
  }
  X509_sign(certificate, signer.key.get(), EVP_sha256());
  return made;
}

std::string Identity::der() const { return edge::ToDer(i2d_X509, certificate.get()); }

std::string Identity::pem() const {
  return Written([&](BIO* bio) { PEM_write_bio_X509(bio, certificate.get()); });
}

std::string SignJws(const json& header, const json& payload, const TestKey& key) {
  const std::string text =
      absl::WebSafeBase64Escape(header.dump()) + "." + absl::WebSafeBase64Escape(payload.dump());
  std::string signature(EVP_PKEY_get_size(key.get()), '\0');
  auto* const out = reinterpret_cast<unsigned char*>(signature.data());
  size_t size = signature.size();
  const edge::Owned<EVP_MD_CTX, EVP_MD_CTX_free> context(EVP_MD_CTX_new());
  EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get());
  EVP_DigestSign(context.get(), out, &size, edge::Bytes(text), text.size());
  if (EVP_PKEY_is_a(key.get(), "EC") == 1) {
    const unsigned char* der = out;
    const edge::Owned<ECDSA_SIG, ECDSA_SIG_free> pair(d2i_ECDSA_SIG(nullptr, &der, static_cast<long>(size)));
    BN_bn2binpad(ECDSA_SIG_get0_r(pair.get()), out, 32);
    BN_bn2binpad(ECDSA_SIG_get0_s(pair.get()), out + 32, 32);
    size = 64;
  }
  return text + "." + absl::WebSafeBase64Escape(signature.substr(0, size));
}

std::optional<VerifiedJwt> VerifyJwt(const std::string& jwt, const TestKey& key,
                                     const std::string& algorithm) {
  std::error_code error;
  const jwt::jwt_object token = jwt::decode(jwt, jwt::params::algorithms({algorithm}), error,
                                            jwt::params::secret(edge::PublicKeyPem(key.get())));
  if (error || !token.has_claim("exp")) return std::nullopt;
  return VerifiedJwt{token.header().create_json_obj(), token.payload().create_json_obj()};
}

}  // namespace entitled::test
