#pragma once

#include <CLI/App.hpp>

#include "common/tls_files.h"

namespace entitled {

// Adds --tls-ca, --tls-cert and --tls-key, which fill `files` when `app` parses. ReadTlsFiles checks them.
inline void AddTlsFlags(CLI::App& app, TlsFiles& files) {
  app.add_option("--tls-ca", files.ca, "PEM certificates of the CAs that sign the other side of mutual TLS")
      ->type_name("FILE")
      ->envname("ENTITLED_TLS_CA");
  app.add_option("--tls-cert", files.cert, "This program's PEM certificate, then any intermediates")
      ->type_name("FILE")
      ->envname("ENTITLED_TLS_CERT");
  app.add_option("--tls-key", files.key, "The PEM private key of --tls-cert")
      ->type_name("FILE")
      ->envname("ENTITLED_TLS_KEY");
}

}  // namespace entitled
