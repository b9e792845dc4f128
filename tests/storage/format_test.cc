#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include "absl/strings/str_split.h"
#include "tests/support/builders.h"
#include "tests/support/server.h"

// format_1/database.sql is a database that format 1 wrote, with every kind of record. Each line of
// format_1/calls.txt is an RPC, a request and the answer that it got then, with tabs between. Every later
// release must keep passing: add a folder for a new format, and never change these.
namespace entitled::test {
namespace {

using google::protobuf::Message;

std::unique_ptr<Message> NewMessage(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

void ExpectSameAnswer(const Client& client, const std::vector<std::string>& call) {
  const auto* method =
      google::protobuf::DescriptorPool::generated_pool()->FindMethodByName("entitled.v1." + call.at(0));
  ASSERT_NE(method, nullptr) << call[0];
  const auto request = NewMessage(method->input_type());
  const auto answer = NewMessage(method->output_type());
  Must(ParseJson(call.at(1), *request));
  const absl::Status status = client.connection().Call(*request, *answer);
  if (call.at(2)[0] != '{') {
    EXPECT_EQ(ReasonOf(status), call[2]) << call[0] << call[1];
    return;
  }
  ASSERT_THAT(status, IsOk()) << call[0] << call[1];
  const auto expected = NewMessage(method->output_type());
  Must(ParseJson(call[2], *expected));
  std::string differences;
  google::protobuf::util::MessageDifferencer differencer;
  // A later release may add fields.
  differencer.set_scope(google::protobuf::util::MessageDifferencer::PARTIAL);
  differencer.ReportDifferencesToString(&differences);
  EXPECT_TRUE(differencer.Compare(*expected, *answer)) << call[0] << call[1] << differences;
}

TEST(Format1, OpensWholeAndGoesOnWorking) {
  const Database database = Database::Create();
  database.Query(Must(ReadFile(SourcePath("tests/storage/format_1/database.sql"))));
  const Server server({.database = database, .catalog = ""});
  const auto expect_clean_audits = [&] {
    EXPECT_THAT(AuditDifferences(server.client(), v1::PRODUCTION), testing::IsEmpty());
    EXPECT_THAT(AuditDifferences(server.client(), v1::SANDBOX), testing::IsEmpty());
  };
  expect_clean_audits();
  const std::string calls = Must(ReadFile(SourcePath("tests/storage/format_1/calls.txt")));
  const std::vector<std::string> lines = absl::StrSplit(calls, '\n', absl::SkipEmpty());
  ASSERT_GT(lines.size(), 50U);
  for (const std::string& line : lines) ExpectSameAnswer(server.client(), absl::StrSplit(line, '\t'));
  expect_clean_audits();
}

}  // namespace
}  // namespace entitled::test
