#include "server/rules/once.h"

#include "server/rules/purchases/settlement.h"

namespace entitled::rules {
namespace {

absl::Status Replay(Books& books, const Request& first, google::protobuf::Message& response) {
  if (first.status_code > 0 && first.status_code <= static_cast<int64_t>(absl::StatusCode::kUnauthenticated))
    return {static_cast<absl::StatusCode>(first.status_code), first.answer};
  if (first.status_code != 0 || !response.ParseFromString(first.answer))
    books.ReportContradiction(first.account, "the stored answer to a request can't be read");
  return absl::OkStatus();
}

}  // namespace

absl::Status AnswerOnce(Books& books, const Envelope& envelope, absl::FunctionRef<Digest()> fingerprint,
                        google::protobuf::Message& response, absl::FunctionRef<absl::Status()> check,
                        absl::FunctionRef<absl::Status(Account&, Request&)> act) {
  ASSIGN_OR_RETURN(const AccountKey account,
                   ReadAccountKey(envelope.environment, envelope.account_id, envelope.account_field));
  RETURN_IF_ERROR(CheckId("request_id", envelope.request_id));
  RETURN_IF_ERROR(CheckText("reason", envelope.reason));
  const RequestKey key = RequestKey::Of(account, envelope.request_id);
  const Request* first = books.Find<Request>({account, key});
  RETURN_IF_ERROR(CheckNotErased(books.Find<Account>({account}), envelope.account_field));
  if (books.Missed()) return absl::OkStatus();
  if (first != nullptr && first->fingerprint == fingerprint()) return Replay(books, *first, response);
  RETURN_IF_ERROR(check());
  if (first != nullptr) {
    return Error(absl::StatusCode::kAlreadyExists, "REQUEST_ID_REUSED",
                 "request_id was used before with other content; give each new request its own");
  }

  books.cause.requester = account;
  books.cause.request = key;
  Request& record = books.Put(Request{.account = account,
                                      .key = key,
                                      .fingerprint = fingerprint(),
                                      .request_id = std::string(envelope.request_id),
                                      .reason = std::string(envelope.reason),
                                      .caller = books.cause.caller,
                                      .create_time = books.now});
  absl::Status status = act(books.OpenAccount(account, envelope.account_id), record);
  ReleaseWaitingGrants(books);
  record.status_code = static_cast<int64_t>(status.code());
  record.answer = status.ok() ? response.SerializeAsString() : std::string(status.message());
  return status;
}

void NoteDelta(Books& books, AccountKey account, absl::string_view currency, int64_t amount) {
  const Request* found = books.Peek<Request>({account, books.cause.request});
  Request& record =
      found != nullptr
          ? books.Edit(*found)
          : books.Put(Request{.account = account, .key = books.cause.request, .create_time = books.now});
  record.deltas.push_back({std::string(currency), amount});
}

absl::Status CheckNotErased(const Account* account, absl::string_view field) {
  if (account == nullptr || !account->erased) return absl::OkStatus();
  return Refusal("ACCOUNT_ERASED", field, " names an account that was erased; give the player a new id");
}

absl::Status CheckNotMerged(const Account& account, absl::string_view field) {
  if (!account.merged_into) return absl::OkStatus();
  return Refusal("ACCOUNT_MERGED", field, " names an account that was merged into another; use that one");
}

}  // namespace entitled::rules
