#include "server/rules/access/promotions.h"

#include "server/rules/access/holdings.h"
#include "server/rules/once.h"

namespace entitled::rules {
namespace {

absl::StatusOr<Instant> ReadPromotionEnd(const v1::GrantPromotionRequest& request, Instant now) {
  if (request.has_duration() == request.has_expire_time())
    return Invalid("duration", "or expire_time is required; give one");
  if (request.has_expire_time()) return ReadTime("expire_time", request.expire_time());
  ASSIGN_OR_RETURN(const int64_t micros,
                   ReadDurationMicros("duration", request.duration(), 1, kCenturySeconds));
  return now.Plus(micros);
}

}  // namespace

absl::StatusOr<v1::GrantPromotionResponse> GrantPromotion(Books& books,
                                                          const v1::GrantPromotionRequest& request) {
  ASSIGN_OR_RETURN(const Instant end, ReadPromotionEnd(request, books.now));
  const auto check = [&] {
    RETURN_IF_ERROR(books.catalog().CheckEntitlement(request.entitlement()));
    return end > books.now ? absl::OkStatus() : Invalid("expire_time", "is in the past; give a time to come");
  };
  return Once<v1::GrantPromotionResponse>(
      books, request, check, [&](Account& account, Request& record, auto& response) {
        RETURN_IF_ERROR(CheckNotMerged(account));
        books.Put(Holding{account.key, end, record.key, Holding::Kind::kPromotion, request.entitlement(),
                          books.now, end});
        books.AddToFeed({Change::Kind::kAccess, account.key, account.version});
        *response.mutable_expire_time() = ToTimestamp(end);
        return absl::OkStatus();
      });
}

absl::StatusOr<v1::RevokePromotionResponse> RevokePromotion(Books& books,
                                                            const v1::RevokePromotionRequest& request) {
  const auto check = [&] { return books.catalog().CheckEntitlement(request.entitlement()); };
  return Once<v1::RevokePromotionResponse>(
      books, request, check, [&](Account& account, Request& /*record*/, auto& response) {
        RETURN_IF_ERROR(CheckNotMerged(account));
        response.set_revoked(0);
        for (const Holding* holding : LiveHoldings(books, account.key)) {
          if (holding->kind != Holding::Kind::kPromotion || holding->name != request.entitlement()) continue;
          books.Remove(*holding);
          response.set_revoked(response.revoked() + 1);
        }
        if (response.revoked() > 0) books.AddToFeed({Change::Kind::kAccess, account.key, account.version});
        return absl::OkStatus();
      });
}

}  // namespace entitled::rules
