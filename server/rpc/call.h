#pragma once

#include <functional>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "google/protobuf/message.h"
#include "server/engine/operation.h"

namespace entitled::rpc {

// One admitted call, as its handler sees it. The handler ends it exactly once, from any thread, and then
// leaves it alone. Nothing here blocks.
class Call : public engine::Requester {
 public:
  // If the bytes are not such a message, it ends the call and returns false.
  virtual bool Parse(google::protobuf::Message& request) = 0;
  virtual size_t request_bytes() const = 0;

  // These end it.
  virtual void Reply(const google::protobuf::Message& response) = 0;
  virtual void End(const absl::Status& status) = 0;

  template <typename Response>
  void Answer(const absl::StatusOr<Response>& result) {
    result.ok() ? Reply(*result) : End(result.status());
  }

  // For streams. Each goes on with `then`, unless the caller has gone or the server is stopping: then it
  // ends the call. Send waits until the caller has room, so a slow one holds only one message.
  virtual void Send(const google::protobuf::Message& response, std::function<void()> then) = 0;
  virtual void Pause(absl::Duration pause, std::function<void()> then) = 0;

 protected:
  ~Call() = default;
};

using Handler = std::function<void(Call&)>;
using Routes = std::map<const google::protobuf::MethodDescriptor*, Handler>;

}  // namespace entitled::rpc
