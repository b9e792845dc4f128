#pragma once

#include <cstdint>
#include <string>

#include "common/api.h"
#include "common/files.h"
#include "tests/support/matchers.h"

namespace entitled::test {

// The prefix and a random suffix.
std::string UniqueId(const std::string& prefix);

// A message from its JSON form, as it would be typed into grpcurl.
template <typename Message>
Message FromJson(const std::string& json) {
  Message message;
  Must(ParseJson(json, message));
  return message;
}

// An App Store purchase in production, with a new event id and purchase id. Each event that these two make
// has a later event_time than the one before.
v1::StoreEvent PurchaseEvent(const std::string& account_id, const std::string& product_id = "gems_100");

// Another event about the same transaction, such as its REFUND.
v1::StoreEvent FollowUp(const v1::StoreEvent& purchase, v1::StoreEvent::Type type);

// A SpendRequest, GrantRequest or ExchangeRequest with a new request id.
template <typename Request>
Request AmountRequest(const std::string& account_id, int64_t amount, const std::string& currency = "gem") {
  Request request;
  request.set_request_id(UniqueId("request"));
  request.set_account_id(account_id);
  v1::Amount& added = *request.add_amounts();
  added.set_currency(currency);
  added.set_amount(amount);
  return request;
}

}  // namespace entitled::test
