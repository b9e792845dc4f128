#include "client/cli/session.h"

#include "absl/strings/ascii.h"
#include "client/cli/values.h"

namespace entitled::cli {

bool Session::Has(const std::string& field) const {
  const auto found = arguments_.find(field);
  return found != arguments_.end() && !found->second.empty();
}

std::string Session::Text(const std::string& field) const {
  return Has(field) ? arguments_.at(field).front() : "";
}

std::vector<std::string> Session::Texts(const std::string& field) const {
  return Has(field) ? arguments_.at(field) : std::vector<std::string>();
}

absl::Status Session::FillFields(google::protobuf::Message& request) {
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  if (const auto* field = type.FindFieldByName("environment")) {
    request.GetReflection()->SetEnumValue(&request, field, environment());
  }
  if (const auto* field = type.FindFieldByName("request_id"); field != nullptr && !Has("request_id")) {
    made_request_id_ = NewRequestId();
    request.GetReflection()->SetString(&request, field, *made_request_id_);
  }
  for (const Parameter& parameter : command_.parameters) {
    const auto* field = type.FindFieldByName(parameter.field);
    if (field == nullptr) continue;
    for (const std::string& text : arguments_[parameter.field]) {
      // Usually an unset shell variable. As a request id or a filter, it would quietly mean "none".
      const absl::Status status = text.empty() && parameter.field != "reason"
                                      ? absl::InvalidArgumentError("it is empty")
                                      : SetField(request, *field, text);
      if (!status.ok())
        return absl::InvalidArgumentError(absl::StrCat(parameter.name, ": ", status.message()));
    }
  }
  return absl::OkStatus();
}

absl::Status Session::ReadLimit() {
  if (!Has("limit")) return absl::OkStatus();
  ASSIGN_OR_RETURN(limit_, ParseCount(Text("limit")));
  return absl::OkStatus();
}

absl::Status Session::Confirm(const std::string& question) const {
  if (Has("yes")) return absl::OkStatus();
  std::cerr << Printable(question) << " [y/N] ";
  std::string answer;
  if (!std::getline(std::cin, answer)) std::cerr << '\n';
  answer = absl::AsciiStrToLower(absl::StripAsciiWhitespace(answer));
  if (answer == "y" || answer == "yes") return absl::OkStatus();
  return absl::FailedPreconditionError("not confirmed, so nothing was changed; answer y, or give --yes");
}

}  // namespace entitled::cli
