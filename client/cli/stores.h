#pragma once

#include <compare>
#include <string>

#include "absl/strings/ascii.h"
#include "client/cli/command.h"
#include "client/cli/values.h"
#include "entitled/v1/common.pb.h"

// How the command line names stores. The list of them comes from the API's Store enum.
namespace entitled::cli {

inline Parameter StoreParameter() {
  return {"STORE", "store", "One of " + ChoicesOf(*v1::Store_descriptor())};
}

// The store that a request or a record names.
class StoreName {
 public:
  template <typename Message>
  static StoreName Of(const Message& message) {
    return StoreName(message.store());
  }

  template <typename Request>
  void CopyTo(Request& request) const {
    request.set_store(store_);
  }

  // As a table shows it: APP_STORE.
  std::string Shown() const { return v1::Store_Name(store_); }
  // As it is typed: app_store.
  std::string Typed() const { return absl::AsciiStrToLower(Shown()); }

  auto operator<=>(const StoreName&) const = default;

 private:
  explicit StoreName(v1::Store store) : store_(store) {}

  v1::Store store_;
};

}  // namespace entitled::cli
