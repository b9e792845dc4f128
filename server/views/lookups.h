#pragma once

#include "absl/status/statusor.h"
#include "common/api.h"
#include "server/views/describe.h"

// The reads about events, purchases, refund requests and catalogs.
namespace entitled::views {

absl::StatusOr<v1::CheckEventResponse> CheckEvent(Books& books, const v1::CheckEventRequest& request);
absl::StatusOr<v1::GetLedgerStartResponse> GetLedgerStart(Books& books,
                                                          const v1::GetLedgerStartRequest& request);
absl::StatusOr<v1::GetEventResponse> GetEvent(Books& books, const v1::GetEventRequest& request);
absl::StatusOr<v1::ListEventsResponse> ListEvents(Books& books, const v1::ListEventsRequest& request);
absl::StatusOr<v1::GetPurchaseResponse> GetPurchase(Books& books, const v1::GetPurchaseRequest& request);
absl::StatusOr<v1::FindPurchasesResponse> FindPurchases(Books& books,
                                                        const v1::FindPurchasesRequest& request);
absl::StatusOr<v1::ListParkedPurchasesResponse> ListParkedPurchases(
    Books& books, const v1::ListParkedPurchasesRequest& request);
absl::StatusOr<v1::ListRefundRequestsResponse> ListRefundRequests(
    Books& books, const v1::ListRefundRequestsRequest& request);
absl::StatusOr<v1::GetCatalogResponse> GetCatalog(Books& books, const v1::GetCatalogRequest& request);

}  // namespace entitled::views
