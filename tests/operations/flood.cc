#include "tests/operations/flood.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

namespace entitled::test {

struct Flood::Call {
  grpc::ClientContext context;
  grpc::ByteBuffer request;
  grpc::ByteBuffer response;
};

Flood::Flood(const Server& server, size_t connections) {
  while (clients_.size() < connections) clients_.push_back(server.NewClient({}));
}

Flood::~Flood() {
  CancelAll();
  Finish();
}

void Flood::Send(const google::protobuf::Message& request, int copies) {
  const grpc::Slice bytes(request.SerializeAsString());
  const std::string path = MethodPath(MethodOf(*request.GetDescriptor()));
  for (int i = 0; i < copies; ++i) {
    Call& call = *calls_.emplace_back(std::make_unique<Call>());
    call.request = grpc::ByteBuffer(&bytes, 1);
    ++in_flight_;
    grpc::GenericStub(clients_[calls_.size() % clients_.size()].connection().channel())
        .UnaryCall(&call.context, path, {}, &call.request, &call.response,
                   [this](const grpc::Status& status) {
                     const std::lock_guard lock(mutex_);
                     ++ended_[static_cast<absl::StatusCode>(status.error_code())];
                     --in_flight_;
                   });
  }
}

void Flood::CancelAll() {
  for (const auto& call : calls_) call->context.TryCancel();
}

int Flood::EndedWith(absl::StatusCode code) const {
  const std::lock_guard lock(mutex_);
  const auto found = ended_.find(code);
  return found == ended_.end() ? 0 : found->second;
}

std::vector<absl::StatusCode> Flood::Finish() const {
  EXPECT_TRUE(Eventually([&] { return in_flight_ == 0; })) << in_flight_ << " calls hang";
  const std::lock_guard lock(mutex_);
  std::vector<absl::StatusCode> codes;
  codes.reserve(ended_.size());
  for (const auto& [code, count] : ended_) codes.push_back(code);
  return codes;
}

}  // namespace entitled::test
