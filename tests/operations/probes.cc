#include "tests/operations/probes.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/impl/client_unary_call.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/security/credentials.h>

#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "common/files.h"
#include "google/protobuf/wrappers.pb.h"
#include "tests/support/matchers.h"

namespace entitled::test {

std::string Health(const std::string& address, const TlsFiles& tls) {
  const auto pem = [](const std::string& path) { return ReadFile(path).value_or(""); };
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel = grpc::CreateCustomChannel(
      address,
      tls.enabled() ? grpc::SslCredentials({pem(tls.ca), pem(tls.key), pem(tls.cert)})
                    : grpc::InsecureChannelCredentials(),
      arguments);
  grpc::ClientContext context;
  context.set_deadline(absl::ToChronoTime(absl::Now() + kPatience));
  // On the wire, these are the health service's messages.
  const google::protobuf::StringValue service;
  google::protobuf::Int32Value serving;
  const grpc::internal::RpcMethod check("/grpc.health.v1.Health/Check",
                                        grpc::internal::RpcMethod::NORMAL_RPC);
  if (!grpc::internal::BlockingUnaryCall(channel.get(), check, &context, service, &serving).ok()) {
    return "no answer";
  }
  return serving.value() == 1 ? "SERVING" : "NOT_SERVING";
}

ServerOptions WithMetrics() {
  return {.flags = {"--allow-unauthenticated", "--metrics-listen", "127.0.0.1:0"}};
}

std::string Scrape(const Server& server) {
  return MustRun({"curl", "-sSf", "--noproxy", "*", server.program().AwaitLine("metrics on ") + "/metrics"});
}

double MetricSum(const std::string& scrape, const std::string& series) {
  double sum = 0;
  for (const absl::string_view line : absl::StrSplit(scrape, '\n')) {
    if (absl::StartsWith(line, series)) sum += std::stod(std::string(line.substr(line.rfind(' '))));
  }
  return sum;
}

int64_t PeakMemoryMiB(pid_t pid) {
  const std::string label = "VmHWM:";
  const std::string status = Must(ReadFile(absl::StrCat("/proc/", pid, "/status")));
  return std::stoll(status.substr(status.find(label) + label.size())) / 1024;
}

std::vector<int> ListeningPorts(pid_t pid) {
  std::set<std::string> open;
  std::error_code closed_since;
  for (const auto& entry : std::filesystem::directory_iterator(absl::StrCat("/proc/", pid, "/fd"))) {
    open.insert(std::filesystem::read_symlink(entry, closed_since));
  }
  const std::string table = Must(ReadFile("/proc/net/tcp")) + ReadFile("/proc/net/tcp6").value_or("");
  std::vector<int> ports;
  for (const absl::string_view line : absl::StrSplit(table, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, ' ', absl::SkipEmpty());
    const std::string& local = fields.at(1);
    const bool listening = fields.at(3) == "0A";
    if (listening && open.contains("socket:[" + fields.at(9) + "]")) {
      ports.push_back(std::stoi(local.substr(local.find(':') + 1), nullptr, 16));
    }
  }
  return ports;
}

int PortOf(const std::string& address) { return std::stoi(address.substr(address.rfind(':') + 1)); }

}  // namespace entitled::test
