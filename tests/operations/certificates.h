#pragma once

#include <string>
#include <vector>

#include "tests/support/server.h"

namespace entitled::test {

// What scripts/dev-certs makes, with a CA of its own.
class Certificates : public TempFolder {
 public:
  Certificates() { Issue({}); }

  void Issue(std::vector<std::string> names) const {
    names.insert(names.begin(), {SourcePath("scripts/dev-certs"), path()});
    MustRun(names);
  }

  TlsFiles Of(const std::string& name) const {
    return {Path("ca.pem"), Path(name + ".pem"), Path(name + ".key")};
  }

  std::vector<std::string> ServerFlags() const {
    const TlsFiles tls = Of("server");
    return {"--tls-ca",  tls.ca,  "--tls-cert", tls.cert,
            "--tls-key", tls.key, "--policy",   Path("policy.json")};
  }
};

}  // namespace entitled::test
