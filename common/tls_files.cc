#include "common/tls_files.h"

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/pem.h>

#include <memory>

#include "absl/cleanup/cleanup.h"
#include "common/files.h"
#include "common/status.h"

namespace entitled {
namespace {

// gRPC's threads outlive main(), so OpenSSL must not free its state under them at exit.
[[maybe_unused]] const int kOpenSslStays = OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);

using Certificate = std::unique_ptr<X509, decltype(&X509_free)>;

auto OpenPem(const std::string& pem) {
  return std::unique_ptr<BIO, decltype(&BIO_free)>(BIO_new_mem_buf(pem.c_str(), -1), BIO_free);
}

// Without this, OpenSSL asks for a passphrase on the terminal.
int NoPassphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; }

// Reads on to the end, to catch a bundle that is half written.
absl::StatusOr<Certificate> FirstCertificate(const std::string& path, const std::string& pem) {
  const auto bio = OpenPem(pem);
  const auto next = [&] {
    return Certificate(PEM_read_bio_X509_AUX(bio.get(), nullptr, NoPassphrase, nullptr), X509_free);
  };
  Certificate first = next();
  while (first != nullptr && next() != nullptr) {
  }
  if (first == nullptr || ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    return absl::InvalidArgumentError(absl::StrCat(path, " must hold whole certificates in PEM form"));
  }
  return first;
}

}  // namespace

absl::StatusOr<TlsPem> ReadTlsFiles(const TlsFiles& files) {
  if (files.ca.empty() || files.cert.empty() || files.key.empty()) {
    return absl::InvalidArgumentError("mutual TLS needs all three of --tls-ca, --tls-cert and --tls-key");
  }
  TlsPem pem;
  ASSIGN_OR_RETURN(pem.ca, ReadFile(files.ca));
  ASSIGN_OR_RETURN(pem.cert, ReadFile(files.cert));
  ASSIGN_OR_RETURN(pem.key, ReadFile(files.key));

  const absl::Cleanup forget_errors = ERR_clear_error;
  RETURN_IF_ERROR(FirstCertificate(files.ca, pem.ca).status());
  ASSIGN_OR_RETURN(const Certificate certificate, FirstCertificate(files.cert, pem.cert));
  if (X509_cmp_current_time(X509_get0_notAfter(certificate.get())) < 0) {
    return absl::InvalidArgumentError(absl::StrCat(files.cert, " has expired"));
  }
  if (X509_cmp_current_time(X509_get0_notBefore(certificate.get())) > 0) {
    return absl::InvalidArgumentError(absl::StrCat(files.cert, " is not valid yet"));
  }
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      PEM_read_bio_PrivateKey(OpenPem(pem.key).get(), nullptr, NoPassphrase, nullptr), EVP_PKEY_free);
  if (key == nullptr) {
    return absl::InvalidArgumentError(
        absl::StrCat(files.key, " must hold a private key in PEM form, without a passphrase"));
  }
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return absl::InvalidArgumentError(absl::StrCat(files.key, " is not the key of ", files.cert));
  }
  return pem;
}

}  // namespace entitled
