#pragma once

#include <compare>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/string_view.h"
#include "client/cli/command.h"
#include "entitled/v1/common.pb.h"
#include "google/protobuf/message.h"

// How the command line names stores: by a value of the API's Store enum, or else by a store_name.
namespace entitled::cli {

Parameter StoreParameter();

// The store that a request or a record names.
class StoreName {
 public:
  // "app_store" or "steam", in either case.
  static absl::StatusOr<StoreName> Parse(absl::string_view text);

  template <typename Message>
  static StoreName Of(const Message& message) {
    return StoreName(message.store(), message.store_name());
  }

  // The request must have the fields `store` and `store_name`.
  void CopyTo(google::protobuf::Message& request) const;

  // As a table shows it: APP_STORE or steam.
  std::string Shown() const { return name_.empty() ? v1::Store_Name(store_) : name_; }
  // As it is typed: app_store or steam.
  std::string Typed() const { return absl::AsciiStrToLower(Shown()); }

  auto operator<=>(const StoreName&) const = default;

 private:
  StoreName(v1::Store store, std::string name) : store_(store), name_(std::move(name)) {}

  v1::Store store_;
  std::string name_;
};

}  // namespace entitled::cli
