#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "common/api.h"
#include "tests/support/fields.h"
#include "tests/support/matchers.h"

namespace entitled::model {

using google::protobuf::Message;
using test::Fields;
using test::Must;

// The request of any RPC.
using Call = std::shared_ptr<const Message>;

template <typename Request>
Call CallOf(const Request& request) {
  return std::make_shared<const Request>(request);
}

// Null if the message is of another type.
template <typename Wanted>
const Wanted* If(const Message& message) {
  return dynamic_cast<const Wanted*>(&message);
}

struct Answer {
  absl::Status status;
  std::shared_ptr<const Message> response;  // Only with an OK status.

  std::string Text() const { return status.ok() ? "OK " + response->ShortDebugString() : status.ToString(); }
};

// What is under test: real replicas on PostgreSQL, or the rules on a database in memory.
class Service {
 public:
  virtual ~Service() = default;

  virtual Answer Send(const Call& call) = 0;
  // What stands written off for an account. The API does not tell.
  virtual int64_t WrittenOff(const std::string& account_id, const std::string& currency) = 0;

  // Throws if the call fails.
  template <typename Request, typename Response>
  Response Ask(const Request& request) {
    const Answer answer = Send(CallOf(request));
    Must(answer.status);
    return *If<Response>(*answer.response);
  }
};

// ASK(service, GetBalances, fields)
#define ASK(service, Rpc, request) (service).Ask<v1::Rpc##Request, v1::Rpc##Response>(request)

}  // namespace entitled::model
