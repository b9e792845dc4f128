#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace entitled {

// The PEM files of one side of mutual TLS. All empty means plaintext.
struct TlsFiles {
  std::string ca;  // Signs the other side's certificate.
  std::string cert;
  std::string key;

  bool enabled() const { return !ca.empty() || !cert.empty() || !key.empty(); }
};

// What those files hold.
struct TlsPem {
  std::string ca;
  std::string cert;
  std::string key;

  bool operator==(const TlsPem&) const = default;
};

// Reads the three files and checks that they parse, that the certificate is in date and that the key is its
// own. gRPC would only fail each handshake, without naming the file.
absl::StatusOr<TlsPem> ReadTlsFiles(const TlsFiles& files);

}  // namespace entitled
