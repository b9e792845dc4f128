#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "entitled/v1/task_service.pb.h"
#include "server/rules/books.h"

// What is owed to the stores.
namespace entitled::rules {

// Makes the task to acknowledge a Play Store purchase, the first time that it is granted.
void OweAcknowledgement(Books& books, Purchase& purchase, const Transaction& transaction);

// Offers the task to answer a refund request, or withdraws it.
void OweAnswer(Books& books, const RefundRequest& request, bool wanted);

// Makes the task that hands a notice back to an edge, to be tried again.
void OweReplay(Books& books, const Event& notice);

// Must run alone in its batch.
absl::StatusOr<std::vector<const Task*>> LeaseTasks(Books& books, const v1::LeaseTasksRequest& request);
absl::StatusOr<v1::CompleteTaskResponse> CompleteTask(Books& books, const v1::CompleteTaskRequest& request);

}  // namespace entitled::rules
