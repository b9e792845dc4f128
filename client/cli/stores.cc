#include "client/cli/stores.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace entitled::cli {
namespace {

std::string StoreChoices() {
  std::string choices;
  for (int i = 0; i < v1::Store_descriptor()->value_count(); ++i) {
    const auto& value = *v1::Store_descriptor()->value(i);
    if (value.number() == v1::STORE_UNSPECIFIED || value.number() == v1::OTHER_STORE) continue;
    absl::StrAppend(&choices, absl::AsciiStrToLower(value.name()), ", ");
  }
  return choices + "or another store's name, such as steam";
}

}  // namespace

Parameter StoreParameter() { return {"STORE", "store", StoreChoices()}; }

absl::StatusOr<StoreName> StoreName::Parse(absl::string_view text) {
  const auto allowed = [](unsigned char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; };
  v1::Store store = v1::STORE_UNSPECIFIED;
  if (v1::Store_Parse(absl::AsciiStrToUpper(absl::StrReplaceAll(text, {{"-", "_"}})), &store)) {
    if (store != v1::STORE_UNSPECIFIED && store != v1::OTHER_STORE) return StoreName(store, "");
  } else if (!text.empty() && std::all_of(text.begin(), text.end(), allowed)) {
    return StoreName(v1::OTHER_STORE, absl::AsciiStrToLower(text));
  }
  return absl::InvalidArgumentError(absl::StrCat("\"", text, "\" is not ", StoreChoices()));
}

void StoreName::CopyTo(google::protobuf::Message& request) const {
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  request.GetReflection()->SetEnumValue(&request, type.FindFieldByName("store"), store_);
  request.GetReflection()->SetString(&request, type.FindFieldByName("store_name"), name_);
}

}  // namespace entitled::cli
