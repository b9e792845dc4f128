#include "edge/apple/reader.h"

#include "edge/base/errors.h"

namespace entitled::edge {

absl::StatusOr<Events> AppleReader::ReadNotification(const Json& envelope, ValidAt valid_at) {
  const absl::string_view jws = envelope["signedPayload"].text();
  if (jws.empty()) return Malformed("signedPayload is missing; choose version 2 notifications");
  ASSIGN_OR_RETURN(const AppleNotification notification, verifier_.VerifyNotification(jws, valid_at));
  return Finish(MapAppleNotification(notification), jws);
}

absl::StatusOr<Events> AppleReader::ReadReceipt(absl::string_view jws) {
  const absl::StatusOr<Json> transaction = verifier_.VerifyTransaction(jws, ValidAt::kNow);
  if (transaction.ok()) return Finish(MapAppleReceipt(*transaction), jws);
  if (!IsRefusal(transaction.status())) return transaction.status();
  // Nobody answers for an expired certificate, so its key may have leaked unnoticed. What it signed proves
  // nothing.
  RETURN_IF_ERROR(Decode(jws).status());
  return ReceiptExpired(
      "its certificate has expired since Apple signed it; have the app call AppStore.sync(), and send the "
      "transaction that it gets then");
}

absl::StatusOr<Events> AppleReader::ReadHistoryRecord(absl::string_view jws) {
  ASSIGN_OR_RETURN(const Json transaction, Decode(jws));
  return Finish(MapAppleHistoryRecord(transaction), jws);
}

absl::StatusOr<Events> AppleReader::ReadStatus(const Json& item) {
  const absl::string_view jws = item["signedTransactionInfo"].text();
  ASSIGN_OR_RETURN(const Json transaction, Decode(jws));
  Json renewal;
  if (const Json nested = item["signedRenewalInfo"]; nested.present()) {
    ASSIGN_OR_RETURN(renewal, verifier_.VerifySignature(nested.text(), ValidAt::kSignedDate));
  }
  return Finish(MapAppleStatus(transaction, renewal, item["status"].integer()), jws);
}

absl::StatusOr<Events> AppleReader::Finish(absl::StatusOr<Events> events, absl::string_view jws) const {
  if (!events.ok()) return events;
  for (v1::StoreEvent& event : *events) {
    event.set_refreshable(has_api_key_ && event.has_expire_time());
    if (keep_signed_payload_ && !event.raw_payload().empty()) SetRawPayload(jws, event);
  }
  return events;
}

}  // namespace entitled::edge
