#pragma once

#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "entitled/v1/support_service.pb.h"
#include "server/rules/books.h"

namespace entitled::audit {

using rules::Books;
using Differences = google::protobuf::RepeatedPtrField<v1::Difference>;

using Sums = std::map<std::string, int64_t>;

// A corrupt row can hold any number, and must be reported rather than overflow.
inline void Accumulate(Sums& sums, absl::string_view name, int64_t amount) {
  int64_t& sum = sums[std::string(name)];
  sum = static_cast<int64_t>(static_cast<uint64_t>(sum) + static_cast<uint64_t>(amount));
}

// Collects the differences about one account or purchase.
class Report {
 public:
  Report(Differences& differences, std::string subject, std::string account_id = "")
      : differences_(differences), subject_(std::move(subject)), account_id_(std::move(account_id)) {}

  // `what` says where the value is.
  template <typename T, typename... What>
  void Compare(const T& stored, const T& expected, const What&... what) {
    if (stored != expected) Add(absl::StrCat(what...), Show(stored), Show(expected));
  }

  // Compares sums by currency, where one that is missing is zero.
  void CompareSums(const std::map<std::string, int64_t>& stored,
                   const std::map<std::string, int64_t>& expected, absl::string_view what);

  void Add(absl::string_view what, std::string stored, std::string expected);

  // How a value appears in a difference.
  static std::string Show(int64_t number) { return absl::StrCat(number); }
  static std::string Show(const std::string& text) { return text; }
  static std::string Show(const Digest& key) { return key ? key.Hex() : "none"; }
  static std::string Show(Instant time);
  static std::string Show(Fraction fraction) { return absl::StrCat(fraction.part, "/", fraction.whole); }
  static std::string Show(const Facts& facts);
  static std::string Show(const RefundRequest& request);
  static std::string Show(const Holding& holding);
  static std::string Show(const Pass& pass);

 private:
  Differences& differences_;
  const std::string subject_;
  const std::string account_id_;
};

}  // namespace entitled::audit
