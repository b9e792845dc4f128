#pragma once

#include <string>

namespace entitled {

// The PEM files of one side of mutual TLS. All empty means plaintext.
struct TlsFiles {
  std::string ca;  // Signs the other side's certificate.
  std::string cert;
  std::string key;

  bool enabled() const { return !ca.empty() || !cert.empty() || !key.empty(); }
};

}  // namespace entitled
