#include "server/rpc/server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <list>
#include <thread>

#include "absl/time/clock.h"
#include "client/common/limits.h"
#include "client/common/status.h"
#include "server/rpc/grpc_call.h"
#include "server/rpc/routing.h"

namespace entitled::rpc {
namespace {

constexpr absl::Duration kDrainTime = absl::Seconds(5);

Routes AllRoutes(engine::Engine& engine) {
  Routes routes;
  for (const auto add :
       {AddIngestRoutes, AddWriteRoutes, AddReadRoutes, AddAuditRoutes, AddFeedRoutes, AddHealthRoutes}) {
    add(engine, routes);
  }
  return routes;
}

void Configure(grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(limits::kMessageBytes);
  // Otherwise a second server could share the port unnoticed.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);
  // Frees the streams of callers that have vanished.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
}

void Poll(grpc::ServerCompletionQueue& queue) {
  void* tag = nullptr;
  bool ok = false;
  while (queue.Next(&tag, &ok)) static_cast<Completion*>(tag)->Complete(ok);
}

}  // namespace

struct Server::Parts {
  ServerState state;
  std::map<const google::protobuf::ServiceDescriptor*, RawService> services;
  std::list<Method> methods;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues;
  std::unique_ptr<grpc::Server> server;
  std::vector<std::jthread> pollers;
};

Server::Server(const Gatekeeper& gatekeeper, engine::Engine& engine)
    : engine_(engine), parts_(new Parts{{gatekeeper}}) {}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const std::string& host_port,
                                                      const Gatekeeper& gatekeeper, engine::Engine& engine) {
  std::unique_ptr<Server> started(new Server(gatekeeper, engine));
  Parts& parts = *started->parts_;
  for (auto& [descriptor, handler] : AllRoutes(engine)) {
    const bool is_health = descriptor->file()->package() == "grpc.health.v1";
    Method& method = parts.methods.emplace_back(
        Method{*descriptor, MethodPath(*descriptor), std::move(handler),
               is_health ? std::nullopt : std::optional(descriptor->options().GetExtension(v1::role)),
               engine.metrics()->ForMethod(descriptor->name()), parts.services[descriptor->service()]});
    method.index = method.service.Add(method.path, descriptor->server_streaming());
  }

  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  Configure(builder);
  int port = 0;
  builder.AddListeningPort(host_port, gatekeeper.credentials(), &port);
  for (auto& [descriptor, service] : parts.services) builder.RegisterService(&service);
  // The other cores are for the rules.
  const unsigned pollers = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U);
  for (unsigned i = 0; i < pollers; ++i) parts.queues.push_back(builder.AddCompletionQueue());
  parts.server = builder.BuildAndStart();
  for (const auto& queue : parts.queues) parts.pollers.emplace_back(Poll, std::ref(*queue));
  if (!parts.server) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", host_port, "; check that it is HOST:PORT and is free"));
  }
  for (const auto& queue : parts.queues) {
    for (Method& method : parts.methods) GrpcCall::Expect(parts.state, method, *queue);
  }
  started->address_ = absl::StrCat(host_port.substr(0, host_port.rfind(':')), ":", port);
  return started;
}

Server::~Server() {
  parts_->state.stopping = true;
  if (parts_->server) parts_->server->Shutdown(absl::ToChronoTime(absl::Now() + kDrainTime));
  engine_.Stop();
  while (parts_->state.calls > 0) absl::SleepFor(absl::Milliseconds(1));
  for (const auto& queue : parts_->queues) queue->Shutdown();
}

}  // namespace entitled::rpc
