#include "server/rules/accounts/freeze.h"

#include "server/rules/input.h"
#include "server/rules/once.h"

namespace entitled::rules {
namespace {

template <typename Response, typename Message>
absl::StatusOr<Response> SetFrozen(Books& books, const Message& request, bool frozen) {
  const Envelope envelope{request.environment(), request.account_id(), request.request_id(),
                          request.reason()};
  return OnceIfIdentified<Response>(books, request, envelope, [&](Account& account) {
    RETURN_IF_ERROR(CheckNotMerged(account));
    account.freeze_reason = frozen ? request.reason() : "";
    if (frozen == static_cast<bool>(account.freeze_time)) return absl::OkStatus();
    account.freeze_time = frozen ? books.now : Instant();
    books.AddToFeed({Change::Kind::kAccount, account.key, account.version});
    return absl::OkStatus();
  });
}

}  // namespace

absl::StatusOr<v1::FreezeAccountResponse> FreezeAccount(Books& books,
                                                        const v1::FreezeAccountRequest& request) {
  RETURN_IF_ERROR(CheckId("reason", request.reason()));
  return SetFrozen<v1::FreezeAccountResponse>(books, request, true);
}

absl::StatusOr<v1::UnfreezeAccountResponse> UnfreezeAccount(Books& books,
                                                            const v1::UnfreezeAccountRequest& request) {
  return SetFrozen<v1::UnfreezeAccountResponse>(books, request, false);
}

}  // namespace entitled::rules
