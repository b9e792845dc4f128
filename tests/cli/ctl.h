#pragma once

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "google/protobuf/struct.pb.h"
#include "tests/support/builders.h"
#include "tests/support/server.h"

namespace entitled::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

// Runs the real entitlectl against a real server.
class Ctl {
 public:
  using Words = std::vector<std::string>;

  explicit Ctl(const Server& server = Server::Shared()) : server_(server) {}

  Words CommandLine(const Words& words) const;
  Finished Try(const Words& words, const std::string& input = "") const;

  // Its output, with each run of spaces as one. Throws unless it succeeds.
  std::string operator()(const Words& words, const std::string& input = "") const;

  // The lines that it prints with --json.
  template <typename Message = google::protobuf::Struct>
  std::vector<Message> Json(Words words) const {
    words.emplace_back("--json");
    std::vector<Message> messages;
    for (const std::string& line : LinesOf(MustRun(CommandLine(words)))) {
      messages.push_back(FromJson<Message>(line));
    }
    return messages;
  }

  const Client& client() const { return server_.client(); }

  static std::vector<std::string> LinesOf(const std::string& text);

 private:
  const Server& server_;
};

// An event as a line of JSON, without the line's end.
std::string LineOf(const v1::StoreEvent& event);

// Matches a Finished that has this exit code, and says this on either stream.
testing::Matcher<Finished> Exits(int code, const std::string& text = "");

void PrintTo(const Finished& finished, std::ostream* out);

}  // namespace entitled::test
