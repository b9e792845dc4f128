#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "edge/base/cached.h"
#include "edge/base/crypto.h"
#include "edge/base/json.h"

namespace entitled::edge {

using TrustedRoots = std::shared_ptr<X509_STORE>;

// One certificate as DER, or any number as PEM.
absl::StatusOr<TrustedRoots> ParseRoots(absl::string_view bytes);

// Posts a request to the responder at `url` and returns its response, both as DER.
using OcspTransport = std::function<absl::StatusOr<std::string>(const std::string& url, std::string request)>;

// The certificates of one of Apple's signing keys, proven to lead to a trusted root. Thread-safe.
class AppleChain {
 public:
  // Checks everything but time and revocation. The third certificate of `x5c` is not used.
  static absl::StatusOr<std::shared_ptr<AppleChain>> Build(const Json& x5c, TrustedRoots roots);

  // Whether the leaf's key made this ES256 signature.
  bool Signed(absl::string_view text, absl::string_view signature) const;

  // Whether all three certificates are in date.
  bool ValidAt(absl::Time time) const;

  // Asks the responders that the certificates name, and keeps their word for up to 15 minutes.
  absl::Status CheckRevocation(const OcspTransport& transport);

 private:
  struct FreeStack {
    void operator()(STACK_OF(X509) * stack) const { sk_X509_pop_free(stack, X509_free); }
  };
  using Stack = std::unique_ptr<STACK_OF(X509), FreeStack>;

  // Whether the certificate at `index` is good.
  absl::StatusOr<Expiring<bool>> AskResponder(int index, const OcspTransport& transport) const;

  TrustedRoots roots_;
  Stack certificates_;  // The leaf, the intermediate and the root.
  Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> verifier_;
  absl::Time not_before_ = absl::InfinitePast();
  absl::Time not_after_ = absl::InfiniteFuture();
  Cached<bool> unrevoked_;
};

}  // namespace entitled::edge
