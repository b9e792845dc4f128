#include "tests/operations/commit_cutter.h"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <future>
#include <list>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "tests/operations/probes.h"
#include "tests/support/matchers.h"

namespace entitled::test {
namespace {

// A socket that `attach`, which is bind or connect, has given an address. Negative on failure.
int OpenSocket(const std::string& address, int (*attach)(int, const sockaddr*, socklen_t)) {
  const auto open = [&](const auto& at, int family) {
    const int opened = socket(family, SOCK_STREAM, 0);
    if (attach(opened, reinterpret_cast<const sockaddr*>(&at), sizeof at) == 0) return opened;
    close(opened);
    return -1;
  };
  if (absl::StartsWith(address, "/")) {
    sockaddr_un path{.sun_family = AF_UNIX};
    address.copy(path.sun_path, sizeof path.sun_path - 1);
    return open(path, AF_UNIX);
  }
  sockaddr_in host{.sin_family = AF_INET, .sin_port = htons(static_cast<uint16_t>(PortOf(address)))};
  inet_pton(AF_INET, address.substr(0, address.find(':')).c_str(), &host.sin_addr);
  return open(host, AF_INET);
}

// Splits what a client sends into the messages of PostgreSQL's protocol.
class ClientMessages {
 public:
  void Add(absl::string_view bytes) {
    pending_ = absl::StrCat(absl::string_view(pending_).substr(std::exchange(taken_, 0)), bytes);
  }

  // Empty until a whole message is there.
  absl::string_view Next() {
    const absl::string_view rest = absl::string_view(pending_).substr(taken_);
    uint32_t length = 0;
    if (rest.size() < type_bytes_ + sizeof length) return {};
    std::memcpy(&length, rest.data() + type_bytes_, sizeof length);
    const size_t size = type_bytes_ + ntohl(length);
    if (rest.size() < size) return {};
    taken_ += size;
    type_bytes_ = 1;
    return rest.substr(0, size);
  }

  // COMMIT comes as a query, or is parsed under a name once and then bound.
  bool Commits(absl::string_view message) {
    const std::pair<std::string, absl::string_view> texts =
        absl::StrSplit(message.substr(1 + sizeof(uint32_t)), '\0');
    if (message[0] == 'P' && texts.second == "COMMIT") commit_name_ = texts.first;
    return (message[0] == 'Q' && texts.first == "COMMIT") ||
           (message[0] == 'B' && commit_name_ == texts.second);
  }

 private:
  std::string pending_;
  size_t taken_ = 0;
  size_t type_bytes_ = 0;  // The first message has no type.
  std::optional<std::string> commit_name_;
};

bool SendAll(int socket, absl::string_view bytes) {
  return send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

}  // namespace

CommitCutter::CommitCutter(std::string target, std::atomic<Cut>& order)
    : target_(std::move(target)), order_(order), listener_(OpenSocket(folder_.Path(".s.PGSQL.5432"), bind)) {
  if (listen(listener_, SOMAXCONN) != 0) Must(absl::ErrnoToStatus(errno, "listen"));
  acceptor_ = std::thread([this] { Accept(); });
}

CommitCutter::~CommitCutter() {
  stopping_ = true;
  shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  close(listener_);
}

void CommitCutter::Accept() {
  std::list<std::future<void>> relays;
  while (!stopping_) {
    const int client = accept(listener_, nullptr, nullptr);
    if (client >= 0) relays.push_back(std::async(std::launch::async, [this, client] { Relay(client); }));
    relays.remove_if(
        [](auto& relay) { return relay.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
  }
}

void CommitCutter::Relay(int client) {
  const int server = OpenSocket(target_, connect);
  const absl::Cleanup hang_up = [&] {
    close(client);
    if (server >= 0) close(server);
  };
  std::array<pollfd, 2> ends = {{{client, POLLIN}, {server, POLLIN}}};
  std::array<char, 65536> buffer{};
  ClientMessages messages;
  Cut cut = Cut::kNever;
  while (server >= 0 && !stopping_) {
    if (poll(ends.data(), ends.size(), /*timeout=*/100) <= 0) continue;
    const bool from_client = ends[0].revents != 0;
    const ssize_t size = read(from_client ? client : server, buffer.data(), buffer.size());
    if (size <= 0) return;
    const absl::string_view bytes(buffer.data(), static_cast<size_t>(size));
    if (!from_client) {
      if (cut == Cut::kAfterCommitArrives || !SendAll(client, bytes)) return;
      continue;
    }
    messages.Add(bytes);
    std::string passed;
    for (auto message = messages.Next(); !message.empty(); message = messages.Next()) {
      if (cut == Cut::kNever && messages.Commits(message)) cut = order_.exchange(Cut::kNever);
      if (cut == Cut::kNever || cut == Cut::kAfterCommitArrives) absl::StrAppend(&passed, message);
    }
    if (!SendAll(server, passed) || cut == Cut::kBeforeCommitArrives) return;
  }
}

}  // namespace entitled::test
