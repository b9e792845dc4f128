#include "tests/cli/ctl.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/util/json_util.h"

namespace entitled::test {
namespace {

std::string Squeezed(const std::string& text) {
  return absl::StrJoin(absl::StrSplit(text, ' ', absl::SkipEmpty()), " ");
}

}  // namespace

Ctl::Words Ctl::CommandLine(const Words& words) const {
  Words line = {BinaryPath("entitlectl"), "--server", server_.address()};
  line.insert(line.end(), words.begin(), words.end());
  return line;
}

Finished Ctl::Try(const Words& words, const std::string& input) const {
  return RunProgram(CommandLine(words), {.input = input});
}

std::string Ctl::operator()(const Words& words, const std::string& input) const {
  return Squeezed(MustRun(CommandLine(words), {.input = input}));
}

std::vector<std::string> Ctl::LinesOf(const std::string& text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

std::string LineOf(const v1::StoreEvent& event) {
  std::string line;
  google::protobuf::util::MessageToJsonString(event, &line);
  return line;
}

testing::Matcher<Finished> Exits(int code, const std::string& text) {
  const auto output = [](const Finished& finished) { return Squeezed(finished.out + finished.err); };
  return AllOf(testing::Field("exit_code", &Finished::exit_code, code),
               testing::ResultOf(output, HasSubstr(text)));
}

void PrintTo(const Finished& finished, std::ostream* out) {
  *out << "exit code " << finished.exit_code << "\n" << finished.out << finished.err;
}

}  // namespace entitled::test
