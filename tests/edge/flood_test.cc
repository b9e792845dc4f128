#include <openssl/ssl.h>

#include <csignal>
#include <fstream>
#include <list>

#include "edge/http/request_reader.h"
#include "tests/edge/ledger.h"

// Strangers who hold connections or send large bodies. They come from the same address as the store, as
// behind a load balancer.
namespace entitled::test {
namespace {

// A number from the kernel's account of the edge, such as "Threads:".
int64_t ProcessFigure(const Edge& edge, const std::string& name) {
  std::ifstream status(absl::StrCat("/proc/", edge.program().pid(), "/status"));
  for (std::string word; status >> word;) {
    if (int64_t figure = 0; word == name && status >> figure) return figure;
  }
  throw std::runtime_error("the process has no " + name);
}

class Stranger {
 public:
  // `tls` is null for plain HTTP.
  Stranger(const Edge& edge, SSL_CTX* tls) : connection_(edge.address()) {
    if (tls == nullptr) return;
    session_.reset(SSL_new(tls));
    SSL_set_fd(session_.get(), connection_.descriptor());
    SSL_connect(session_.get());
  }

  // The edge is free to hang up on it.
  void Send(const std::string& bytes) const {
    if (session_ == nullptr) {
      connection_.Send(bytes);
    } else {
      SSL_write(session_.get(), bytes.data(), static_cast<int>(bytes.size()));
    }
  }

 private:
  RawConnection connection_;
  edge::Owned<SSL, SSL_free> session_;
};

// The parameter says whether the edge serves HTTPS.
class FloodTest : public testing::TestWithParam<bool> {
 protected:
  FloodTest() { std::signal(SIGPIPE, SIG_IGN); }

  Flags EdgeFlags() const {
    // No timeout comes to the rescue.
    Flags flags = Join({apple_.WebhookFlags(), {"--request-timeout=10m"}});
    if (!GetParam()) return flags;
    const Identity site = Identity::Issue({{{"subjectAltName", "IP:127.0.0.1"}}}, nullptr);
    return Join({flags,
                 {"--https-cert", folder_.Write("cert.pem", site.pem()), "--https-key",
                  folder_.Write("key.pem", PrivateKeyPem(site.key))}});
  }

  void AddStrangers(int count, const std::string& bytes) {
    for (int i = 0; i < count; ++i)
      strangers_.emplace_back(edge_, GetParam() ? tls_.get() : nullptr).Send(bytes);
  }

  void ExpectService(const json& patch = {}) const {
    httplib::Client client((GetParam() ? "https://" : "http://") + edge_.address());
    client.set_ca_cert_path(folder_.Path("cert.pem"));
    client.set_read_timeout(absl::ToChronoSeconds(kPatience));
    client.set_connection_timeout(absl::ToChronoSeconds(kPatience));
    const json gems = AppleConsumable(apple_.bundle_id(), patch);
    const httplib::Result webhook =
        client.Post("/apple", apple_.signer().Body(AppleNotice("ONE_TIME_CHARGE", gems)), "application/json");
    EXPECT_EQ(webhook ? webhook->status : 0, 200);
    EXPECT_EQ(Gems(Buyer(gems)), 100);
    const httplib::Result health = client.Get("/healthz");
    EXPECT_EQ(health ? health->status : 0, 200);
  }

  void ExpectLittleMemory() const {
    const int64_t peak_mib = ProcessFigure(edge_, "VmHWM:") >> 10;
    RecordProperty("peak_mib", static_cast<int>(peak_mib));
    // Sanitizers keep freed memory aside, and add their own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    EXPECT_LT(peak_mib, 256);
#endif
  }

  static std::string AllButTheLastByte(size_t body_bytes) {
    std::string request = RawPost("/apple", std::string(body_bytes, ' '));
    request.pop_back();
    return request;
  }

  const TempFolder folder_;
  MockApple apple_;
  const Edge edge_{EdgeFlags()};
  const edge::Owned<SSL_CTX, SSL_CTX_free> tls_{SSL_CTX_new(TLS_client_method())};
  std::list<Stranger> strangers_;
};

TEST_P(FloodTest, AWebhookGetsPastMoreSilentConnectionsThanTheLimit) {
  for (int i = 0; i < 600; ++i) strangers_.emplace_back(edge_, nullptr);
  ExpectService();
}

TEST_P(FloodTest, AWebhookGetsPastSendersThatNeverStopDripping) {
  AddStrangers(520, "POST /apple HTTP/1.1\r\nContent-Length: 60000\r\n\r\n");
  const std::jthread dripping([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); absl::SleepFor(absl::Milliseconds(100))) {
      for (const Stranger& stranger : strangers_) stranger.Send(" ");
    }
  });
  ExpectService();
}

TEST_P(FloodTest, UnfinishedBodiesOfTheLargestSizeTakeLittleMemory) {
  AddStrangers(510, AllButTheLastByte(edge::kMaxBodyBytes));
  ExpectService();
  for (const Stranger& stranger : strangers_) stranger.Send(" ");
  ExpectService();
  ExpectLittleMemory();
}

TEST_P(FloodTest, LongHeadsWithChunkedBodiesTakeLittleMemory) {
  const std::string start = absl::StrCat("POST /apple HTTP/1.1\r\nTransfer-Encoding: chunked\r\nPadding: ",
                                         std::string(30'000, 'x'), "\r\n\r\nfffff\r\n");
  AddStrangers(100, start + std::string(1'000'000, ' '));
  AddStrangers(500, start + std::string(65'000, ' '));
  ExpectService();
  ExpectLittleMemory();
}

TEST_P(FloodTest, ALargeWebhookTakesThePlaceOfALargeBodyThatHasStalled) {
  AddStrangers(20, AllButTheLastByte(100'000));
  absl::SleepFor(absl::Milliseconds(1500));
  ExpectService({{"padding", std::string(100'000, 'x')}});
}

INSTANTIATE_TEST_SUITE_P(, FloodTest, testing::Bool(),
                         [](const auto& run) { return run.param ? "Https" : "Http"; });

TEST(EdgeThreads, AnIdleEdgeStartsNoThreadsForGooglesWebhooks) {
  const MockPlay play;
  const auto threads = [&](const char* limit) {
    return ProcessFigure(Edge(Join({play.Flags(), {"--sweep-interval=0", limit}})), "Threads:");
  };
  EXPECT_LT(threads("--max-connections=512"), threads("--max-connections=1") + 50);
}

}  // namespace
}  // namespace entitled::test
