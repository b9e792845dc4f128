#include "client/connection.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/impl/client_unary_call.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/sync_stream.h>

#include <algorithm>
#include <cmath>

#include "absl/random/random.h"
#include "absl/time/clock.h"
#include "common/api.h"
#include "common/limits.h"
#include "common/status.h"

namespace entitled {
namespace {

using google::protobuf::Message;
using grpc::internal::RpcMethod;

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> Credentials(const TlsFiles& tls) {
  if (!tls.enabled()) return grpc::InsecureChannelCredentials();
  RETURN_IF_ERROR(ReadTlsFiles(tls).status());
  // The files are watched, so that a long-lived client reconnects with its renewed certificate.
  grpc::experimental::TlsChannelCredentialsOptions options;
  options.set_certificate_provider(std::make_shared<grpc::experimental::FileWatcherCertificateProvider>(
      tls.key, tls.cert, tls.ca, /*refresh_interval_sec=*/1));
  options.watch_root_certs();
  options.watch_identity_key_cert_pairs();
  return grpc::experimental::TlsCredentials(options);
}

}  // namespace

absl::StatusOr<Connection> Connection::Open(ClientOptions options) {
  ASSIGN_OR_RETURN(const auto credentials, Credentials(options.tls));
  grpc::ChannelArguments arguments;
  // Of gRPC's optional layers, which each cost every call, only deadlines are needed.
  arguments.SetInt(GRPC_ARG_MINIMAL_STACK, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_DEADLINE_CHECKS, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_CHANNELZ, 0);
  arguments.SetMaxReceiveMessageSize(limits::kMessageBytes);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // Notices a replica that has stopped answering, so that a stream does not wait on it for ever.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 20'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetLoadBalancingPolicyName("round_robin");
  auto channel = grpc::CreateCustomChannel(options.address, credentials, arguments);
  return Connection(std::move(options), std::move(channel));
}

absl::Status Connection::Call(const Message& request, Message& response) const {
  const std::string path = MethodPath(MethodOf(*request.GetDescriptor()));
  const RpcMethod method(path.c_str(), RpcMethod::NORMAL_RPC);
  const absl::Time deadline = absl::Now() + options_.deadline;
  for (int attempt = 1;; ++attempt) {
    grpc::ClientContext context;
    context.set_deadline(absl::ToChronoTime(deadline));
    absl::Status status =
        FromGrpc(grpc::internal::BlockingUnaryCall(channel_.get(), method, &context, request, &response));
    if (!absl::IsUnavailable(status) || !PauseAfter(attempt, deadline)) return status;
  }
}

absl::Status Connection::Stream(const Message& request, Message& response,
                                const std::function<bool()>& on_response) const {
  const std::string path = MethodPath(MethodOf(*request.GetDescriptor()));
  grpc::ClientContext context;
  const std::unique_ptr<grpc::ClientReader<Message>> reader(
      grpc::internal::ClientReaderFactory<Message>::Create(
          channel_.get(), RpcMethod(path.c_str(), RpcMethod::SERVER_STREAMING), &context, request));
  while (reader->Read(&response)) {
    if (on_response()) continue;
    context.TryCancel();
    reader->Finish();
    return absl::OkStatus();
  }
  return FromGrpc(reader->Finish());
}

bool Connection::PauseAfter(int failures, absl::Time deadline) const {
  absl::BitGen random;
  const absl::Duration pause =
      std::min(options_.first_backoff * std::exp2(failures - 1), options_.max_backoff) *
      absl::Uniform(random, 0.5, 1.0);
  if (failures >= options_.max_attempts || absl::Now() + pause >= deadline) return false;
  absl::SleepFor(pause);
  return true;
}

}  // namespace entitled
