// Measures how many Apple webhooks a second go through the real edge, service and database, beside how many
// these cores could verify the signatures of if they did nothing else.

#include <sys/epoll.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <deque>
#include <functional>
#include <iostream>
#include <span>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/random/random.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "edge/apple/chain.h"
#include "edge/base/tokens.h"
#include "tests/edge/stores/edge.h"
#include "tests/support/builders.h"

namespace entitled::test {
namespace {

constexpr const char* kBundleId = "com.example.load";

// Runs `work(index)` for each index, on every core. Returns the rate.
double Rate(int count, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  const absl::Time start = absl::Now();
  std::vector<std::jthread> workers(std::thread::hardware_concurrency());
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      for (int index = next++; index < count; index = next++) work(index);
    });
  }
  workers.clear();
  return count / absl::ToDoubleSeconds(absl::Now() - start);
}

// One thread keeps a request under way on each connection, so that the load takes little of the cores.
double DeliveryRate(const Edge& edge, const std::vector<std::string>& requests, unsigned connection_count) {
  const absl::Time start = absl::Now();
  std::deque<RawConnection> connections;
  const int poller = epoll_create1(EPOLL_CLOEXEC);
  const absl::Cleanup close_poller = [&] { close(poller); };
  size_t sent = 0;
  for (; sent < std::min<size_t>(connection_count, requests.size()); ++sent) {
    RawConnection& connection = connections.emplace_back(edge.address());
    epoll_event wanted = {EPOLLIN, {.ptr = &connection}};
    epoll_ctl(poller, EPOLL_CTL_ADD, connection.descriptor(), &wanted);
    connection.Send(requests[sent]);
  }
  std::vector<epoll_event> ready(connection_count);
  for (size_t answered = 0; answered < requests.size();) {
    const int count = epoll_wait(poller, ready.data(), static_cast<int>(ready.size()), 30'000);
    if (count <= 0) throw std::runtime_error("the edge is silent");
    for (const epoll_event& event : std::span(ready).first(count)) {
      const RawConnection& connection = *static_cast<RawConnection*>(event.data.ptr);
      const std::string answer = connection.Receive();
      if (!absl::EndsWith(answer, "APPLIED\n")) throw std::runtime_error("the edge answered: " + answer);
      ++answered;
      if (sent < requests.size()) connection.Send(requests[sent++]);
    }
  }
  return static_cast<double>(requests.size()) / absl::ToDoubleSeconds(absl::Now() - start);
}

// Its certificates are as long as Apple's, and as hard to compress.
AppleSigner LifeSizeSigner() {
  absl::BitGen random;
  AppleChainSpec spec;
  for (const auto& [certificate, padding] :
       {std::pair(&spec.leaf, 740), std::pair(&spec.intermediate, 440), std::pair(&spec.root, 250)}) {
    std::string bytes(padding, '\0');
    for (char& byte : bytes) byte = static_cast<char>(absl::Uniform<unsigned char>(random));
    certificate->extensions["1.3.6.1.4.1.32473.1"] = "DER:" + absl::BytesToHexString(bytes);
  }
  return AppleSigner(spec);
}

double VerificationRate(const AppleSigner& signer, const json& notification) {
  std::vector<std::string> texts = {signer.SignNotification(notification)};
  for (const json& nested : notification["data"]) {
    if (nested.is_object()) texts.push_back(signer.Sign(nested));
  }
  std::vector<edge::JwsParts> signatures;
  signatures.reserve(texts.size());
  for (const std::string& text : texts) signatures.push_back(Must(edge::SplitJws(text)));
  const edge::Json header = Must(edge::DecodeJwsPart(signatures[0].header));
  const auto chain = Must(edge::AppleChain::Build(header["x5c"], Must(edge::ParseRoots(signer.root.der()))));
  return Rate(10'000, [&](int) {
    for (const edge::JwsParts& parts : signatures) {
      if (!chain->Signed(parts.signed_text, parts.signature)) throw std::logic_error("a bad signature");
    }
  });
}

void Measure(const AppleSigner& signer, const Edge& edge, bool subscriptions, int count,
             unsigned connections) {
  const auto make = [&] {
    return subscriptions ? AppleNotice("SUBSCRIBED/INITIAL_BUY", AppleSubscription(kBundleId))
                         : AppleNotice("ONE_TIME_CHARGE", AppleConsumable(kBundleId));
  };
  std::vector<std::string> requests(count);
  Rate(count, [&](int index) { requests[index] = RawPost("/apple", signer.Body(make())); });
  const double verified = VerificationRate(signer, make());
  const double delivered = DeliveryRate(edge, requests, connections);
  std::cout << (subscriptions ? "subscriptions, 3" : "consumables, 2") << " signatures in "
            << requests[0].size() << " bytes: " << std::lround(delivered) << " webhooks a second, "
            << std::lround(verified) << " with signatures alone, ratio "
            << std::round(100 * delivered / verified) / 100 << std::endl;
}

}  // namespace
}  // namespace entitled::test

int main(int argc, char** argv) {
  namespace test = entitled::test;
  int count = 20'000;
  unsigned connections = 256;
  CLI::App app("Measures Apple webhooks through the edge, into a database of its own.");
  app.add_option("--count", count, "New purchases of each kind")
      ->check(CLI::Range(1, 200'000))
      ->capture_default_str();
  app.add_option("--connections", connections)->check(CLI::Range(1, 500))->capture_default_str();
  test::Flags edge_flags;
  app.add_option("edge-flags", edge_flags, "More flags for the edge, after --");
  CLI11_PARSE(app, argc, argv);

  const test::TempFolder folder;
  const test::Program service({test::BinaryPath("entitled"), "--listen=127.0.0.1:0", "--data-dir",
                               folder.Path("data"), "--catalog", test::SourcePath("examples/catalog.json")},
                              {.stop_signal = SIGTERM});
  const test::AppleSigner signer = test::LifeSizeSigner();
  const test::Edge edge(
      test::Join({{"--apple-root-ca", folder.Write("root.cer", signer.root.der()), "--apple-bundle-id",
                   test::kBundleId, "--apple-app-id", std::to_string(test::kAppAppleId)},
                  edge_flags}),
      service.AwaitLine("listening on "));
  for (const bool subscriptions : {true, false})
    test::Measure(signer, edge, subscriptions, count, connections);
}
