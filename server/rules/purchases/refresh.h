#pragma once

#include "absl/status/statusor.h"
#include "entitled/v1/task_service.pb.h"
#include "server/rules/books.h"

// Asking a store about a purchase, in case a notification was lost: when a subscription's period ends with no
// word of what follows, and on request.
//
// A subscription has one such task. A renewal leaves it alone, which keeps renewals cheap. When its time
// comes, it is put off until the end of the latest period, or dropped, or offered.
namespace entitled::rules {

// Makes sure that the purchase's task comes no later than the period in this new event needs it.
void ScheduleRefresh(Books& books, Purchase& purchase, const Event& event);

// Whether a task is a subscription's own, rather than one that somebody asked for.
bool IsScheduledRefresh(const Task& task);

// Sets the next time of a scheduled task, which may be now, or finishes it. `just_asked` says that an edge
// has just delivered what the store says.
void RescheduleRefresh(Books& books, Task& task, bool just_asked);

absl::StatusOr<v1::RefreshPurchaseResponse> RefreshPurchase(Books& books,
                                                            const v1::RefreshPurchaseRequest& request);
absl::StatusOr<v1::GetRefreshResponse> GetRefresh(Books& books, const v1::GetRefreshRequest& request);

}  // namespace entitled::rules
