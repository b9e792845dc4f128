#pragma once

#include <utility>

#include "edge/apple/options.h"
#include "edge/apple/verifier.h"

namespace entitled::edge {

// Verifies what Apple signed, and turns it into events. Thread-safe.
class AppleReader {
 public:
  AppleReader(const AppleOptions& options, TrustedRoots roots, AppleVerifier::Apps apps, OcspTransport ocsp)
      : keep_signed_payload_(options.keep_signed_payload),
        has_api_key_(!options.key.empty()),
        verifier_(std::move(roots), std::move(apps), std::move(ocsp)) {}

  // `envelope` is a webhook's body or a record of the notification history.
  absl::StatusOr<Events> ReadNotification(const Json& envelope, ValidAt valid_at);

  // The events have no ids. It is RECEIPT_EXPIRED if all is well but that a certificate has expired since.
  absl::StatusOr<Events> ReadReceipt(absl::string_view jws);

  // A signed transaction from the API.
  absl::StatusOr<Events> ReadHistoryRecord(absl::string_view jws);

  // An item of lastTransactions, in the answer of Get All Subscription Statuses.
  absl::StatusOr<Events> ReadStatus(const Json& item);

  // The payload of a signed transaction whose certificates were in date when it was signed.
  absl::StatusOr<Json> Decode(absl::string_view jws) {
    return verifier_.VerifyTransaction(jws, ValidAt::kSignedDate);
  }

 private:
  // Adds what depends on this edge's flags.
  absl::StatusOr<Events> Finish(absl::StatusOr<Events> events, absl::string_view jws) const;

  const bool keep_signed_payload_;
  const bool has_api_key_;
  AppleVerifier verifier_;
};

}  // namespace entitled::edge
