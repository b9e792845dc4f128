#include "edge/relay/receipt_server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/support/method_handler.h>

#include "absl/time/clock.h"
#include "edge/base/errors.h"

namespace entitled::edge {
namespace {

constexpr int kMaxReceiptThreads = 256;

class ReceiptEndpoint final : public ReceiptServer, public grpc::Service {
 public:
  using Request = v1::SubmitReceiptRequest;
  using Response = v1::SubmitReceiptResponse;

  ReceiptEndpoint(std::unique_ptr<Gatekeeper> gatekeeper, ServiceLink link,
                  std::vector<Storefront*> storefronts)
      : gatekeeper_(std::move(gatekeeper)), link_(std::move(link)), storefronts_(std::move(storefronts)) {
    using google::protobuf::MessageLite;
    using Handler =
        grpc::internal::RpcMethodHandler<ReceiptEndpoint, Request, Response, MessageLite, MessageLite>;
    AddMethod(new grpc::internal::RpcServiceMethod(path_.c_str(), grpc::internal::RpcMethod::NORMAL_RPC,
                                                   new Handler(&ReceiptEndpoint::Handle, this)));
  }

  ~ReceiptEndpoint() override {
    if (server_ != nullptr) server_->Shutdown(absl::ToChronoTime(absl::Now() + absl::Seconds(10)));
  }

  absl::Status Listen(const std::string& host_port) {
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(host_port, gatekeeper_->credentials(), &port)
        .AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0)
        .SetMaxReceiveMessageSize(kMaxBodyBytes)
        .SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMaxReceiptThreads))
        .RegisterService(this);
    const size_t colon = host_port.rfind(':');
    if (colon != std::string::npos) server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return absl::FailedPreconditionError(
          absl::StrCat("cannot take receipts on ", host_port, ": give HOST:PORT with a port that is free"));
    }
    address_ = absl::StrCat(host_port.substr(0, colon + 1), port);
    return absl::OkStatus();
  }

  std::string address() const override { return address_; }

 private:
  grpc::Status Handle(grpc::ServerContext* context, const Request* request, Response* response) {
    const absl::Time start = absl::Now();
    absl::Status status = gatekeeper_->Authorize(*context, method_.options().GetExtension(v1::role)).status();
    if (status.ok()) {
      status = Submit(*request, *response);
      // The other codes of a refusal would say that the caller is at fault, when it is the receipt.
      if (!status.ok()) {
        status = {IsRefusal(status) ? absl::StatusCode::kInvalidArgument : absl::StatusCode::kUnavailable,
                  status.message()};
      }
    }
    RecordRequest("receipt", start, status.ok() ? absl::StatusOr<v1::Outcome>(response->outcome()) : status);
    return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())};
  }

  absl::Status Submit(const Request& request, Response& response) const {
    if (IfUsable(request.account_id()).empty()) {
      return Malformed("account_id is required, in up to ", limits::kNameBytes,
                       " bytes without control characters");
    }
    if (request.apple_signed_transaction().empty() != request.has_play_receipt()) {
      return Malformed("give either apple_signed_transaction or play_receipt");
    }
    const v1::Store store = request.has_play_receipt() ? v1::PLAY_STORE : v1::APP_STORE;
    for (Storefront* storefront : storefronts_) {
      if (storefront->store() != store) continue;
      ASSIGN_OR_RETURN(Events events, storefront->ReadReceipt(request));
      ASSIGN_OR_RETURN(response, link_.Claim(std::move(events), request.account_id()));
      return absl::OkStatus();
    }
    return WrongApp("this edge has no --", StoreLabel(store), "-* flags");
  }

  const google::protobuf::MethodDescriptor& method_ = MethodOf(*Request::descriptor());
  const std::string path_ = MethodPath(method_);
  const std::unique_ptr<Gatekeeper> gatekeeper_;
  const ServiceLink link_;
  const std::vector<Storefront*> storefronts_;
  std::string address_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<ReceiptServer>> ReceiptServer::Start(const std::string& host_port,
                                                                    std::unique_ptr<Gatekeeper> gatekeeper,
                                                                    ServiceLink link,
                                                                    std::vector<Storefront*> storefronts) {
  auto endpoint =
      std::make_unique<ReceiptEndpoint>(std::move(gatekeeper), std::move(link), std::move(storefronts));
  RETURN_IF_ERROR(endpoint->Listen(host_port));
  return endpoint;
}

}  // namespace entitled::edge
