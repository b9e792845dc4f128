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

// The audit expects a promotion for each request of that kind.
void EndPromotionRequest(Books& books, const Holding& promotion) {
  const Request* request = books.FindChild<Request>({promotion.account, As<RequestKey>(promotion.source)});
  if (request != nullptr) books.Edit(*request).kind = Request::Kind::kOther;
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
                          books.now, end, /*count=*/1});
        record.kind = Request::Kind::kPromotion;
        record.product_id = request.entitlement();
        record.end_time = end;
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
          EndPromotionRequest(books, *holding);
          books.Remove(*holding);
          response.set_revoked(response.revoked() + 1);
        }
        if (response.revoked() > 0) books.AddToFeed({Change::Kind::kAccess, account.key, account.version});
        return absl::OkStatus();
      });
}

void MovePromotionRequests(Books& books, const Account& guest, const Account& target) {
  for (const Holding* holding : books.Children(query::kHoldingsOfAccount, guest.key)) {
    if (holding->kind != Holding::Kind::kPromotion) continue;
    EndPromotionRequest(books, *holding);
    books.Put(Request{.account = target.key,
                      .key = As<RequestKey>(holding->source),
                      .kind = Request::Kind::kPromotion,
                      .create_time = books.now,
                      .product_id = holding->name,
                      .end_time = holding->until_time});
  }
}

}  // namespace entitled::rules
