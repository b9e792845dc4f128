#pragma once

#include "absl/status/statusor.h"
#include "common/api.h"
#include "server/views/describe.h"

// The reads about one account. An erased account reads as an unknown one.
namespace entitled::views {

absl::StatusOr<v1::GetBalancesResponse> GetBalances(Books& books, const v1::GetBalancesRequest& request);
absl::StatusOr<v1::BatchGetBalancesResponse> BatchGetBalances(Books& books,
                                                              const v1::BatchGetBalancesRequest& request);
absl::StatusOr<v1::CheckEntitlementResponse> CheckEntitlement(Books& books,
                                                              const v1::CheckEntitlementRequest& request);
absl::StatusOr<v1::ListEntitlementsResponse> ListEntitlements(Books& books,
                                                              const v1::ListEntitlementsRequest& request);
absl::StatusOr<v1::ListEntriesResponse> ListEntries(Books& books, const v1::ListEntriesRequest& request);
absl::StatusOr<v1::ListDrawsResponse> ListDraws(Books& books, const v1::ListDrawsRequest& request);
absl::StatusOr<v1::ListEarningEntriesResponse> ListEarningEntries(
    Books& books, const v1::ListEarningEntriesRequest& request);
absl::StatusOr<v1::ListPurchasesResponse> ListPurchases(Books& books,
                                                        const v1::ListPurchasesRequest& request);
absl::StatusOr<v1::GetAccountResponse> GetAccount(Books& books, const v1::GetAccountRequest& request);

// False also while its row is not loaded.
bool IsVisible(Books& books, AccountKey account);

}  // namespace entitled::views
