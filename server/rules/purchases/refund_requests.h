#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "entitled/v1/refund_service.pb.h"
#include "server/rules/books.h"

namespace entitled::rules {

// Opens the request that a new CONSUMPTION_REQUEST event stands for.
void OpenRefundRequest(Books& books, Purchase& purchase, const Event& event);

// The request that such an event stands for, before anything else is taken into account.
RefundRequest RefundRequestOf(const Event& event, absl::string_view purchase_id);

// The request with its account and state as they follow from its payment's transactions.
RefundRequest Reviewed(Books& books, RefundRequest request);

// Brings the requests about a payment up to date, after its owner changed.
void ReviewRefundRequests(Books& books, const Purchase& purchase, TransactionKey payment);

// The same after a refund or a decline moved the settled_time of one of its transactions. It loads only the
// requests that this closes.
void ReviewAfterSettling(Books& books, const Purchase& purchase, TransactionKey payment,
                         Instant old_settled_time, Instant settled_time);

// The same for all the requests of an open account, after it was merged or its consent changed.
void ReviewRefundRequestsOf(Books& books, AccountKey account);

void MarkAnswered(Books& books, const Task& task);

// The purchased transactions that a request is about: its item or, if it names none, all of its payment.
std::vector<const Transaction*> SubjectsOf(Books& books, const RefundRequest& request);

// As the stored state, with OVERDUE by the clock.
v1::RefundRequest::State StateAt(const RefundRequest& request, Instant now);

absl::StatusOr<v1::SetConsentResponse> SetConsent(Books& books, const v1::SetConsentRequest& request);

}  // namespace entitled::rules
