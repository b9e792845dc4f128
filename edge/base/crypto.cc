#include "edge/base/crypto.h"

#include <openssl/pem.h>

#include "absl/strings/escaping.h"

namespace entitled::edge {

Certificate CertificateFromDer(absl::string_view der) {
  const unsigned char* next = Bytes(der);
  return Certificate(d2i_X509(nullptr, &next, static_cast<long>(der.size())));
}

std::string PublicKeyPem(EVP_PKEY* key) {
  const Bio pem(BIO_new(BIO_s_mem()));
  PEM_write_bio_PUBKEY(pem.get(), key);
  char* text = nullptr;
  const long size = BIO_get_mem_data(pem.get(), &text);
  return {text, text + size};
}

std::string Sha256(absl::string_view text) {
  // EVP_sha256() would look the algorithm up under a lock on every use.
  static const EVP_MD* const kAlgorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::string digest(EVP_MD_get_size(kAlgorithm), '\0');
  EVP_Digest(text.data(), text.size(), reinterpret_cast<unsigned char*>(digest.data()), nullptr, kAlgorithm,
             nullptr);
  return digest;
}

std::string Fingerprint(absl::string_view text) { return absl::BytesToHexString(Sha256(text).substr(0, 20)); }

}  // namespace entitled::edge
