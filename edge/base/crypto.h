#pragma once

#include <openssl/bio.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include <memory>
#include <string>

#include "absl/strings/string_view.h"

namespace entitled::edge {

// Owns an OpenSSL object, such as Owned<X509, X509_free>.
template <auto Free>
struct Freeing {
  template <typename Object>
  void operator()(Object* object) const {
    Free(object);
  }
};
template <typename Object, auto Free>
using Owned = std::unique_ptr<Object, Freeing<Free>>;

using Bio = Owned<BIO, BIO_free_all>;
using Certificate = Owned<X509, X509_free>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

inline const unsigned char* Bytes(absl::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

// `text` must outlive the result.
inline Bio Reading(absl::string_view text) {
  return Bio(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
}

// Null if the bytes are not a certificate.
Certificate CertificateFromDer(absl::string_view der);

// What one of OpenSSL's i2d functions makes of an object.
template <typename Encode, typename Object>
std::string ToDer(Encode encode, Object* object) {
  unsigned char* bytes = nullptr;
  const int size = encode(object, &bytes);
  std::string der(bytes, bytes + (size > 0 ? size : 0));
  OPENSSL_free(bytes);
  return der;
}

std::string PublicKeyPem(EVP_PKEY* key);

std::string Sha256(absl::string_view text);

// A short name for some content, for ids that must be the same whenever it is.
std::string Fingerprint(absl::string_view text);

}  // namespace entitled::edge
