#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/rules/input.h"
#include "server/views/page_token.h"

namespace entitled::views {

// What a gRPC client takes unless it is told otherwise. No answer may be larger.
inline constexpr size_t kMostAnswerBytes = size_t{4} << 20;
// A page ends with the record that takes it past this size, so a record must stay well under the other half.
inline constexpr size_t kEnoughPageBytes = kMostAnswerBytes / 2;

// 100 if zero, and at most `most`.
absl::StatusOr<int64_t> ReadPageSize(int32_t page_size, int64_t most = limits::kPage);

// Pages through a list by its sort key, so that a late page costs the same as the first.
class Pager {
 public:
  template <typename Request>
  static absl::StatusOr<Pager> Open(Request request, int64_t most = limits::kPage) {
    Pager pager;
    ASSIGN_OR_RETURN(pager.size_, ReadPageSize(request.page_size(), most));
    ASSIGN_OR_RETURN(const v1::Environment environment, rules::ReadEnvironment(request.environment()));
    const std::string token = request.page_token();
    request.set_environment(environment);
    request.clear_page_size();
    request.clear_page_token();
    pager.scope_ = Request::descriptor()->name() + request.SerializeAsString();
    if (!token.empty() && !(pager.after_ = DecodePosition(token, pager.scope_))) {
      return rules::Invalid("page_token",
                            "is not from this list; pass next_page_token with the other fields unchanged");
    }
    return pager;
  }

  // Empty on the first page.
  const std::optional<Position>& after() const { return after_; }
  Position start() const { return after_.value_or(Position()); }
  Instant start_time() const { return after_ ? Instant{after_->number} : Instant(); }

  // How many rows to ask for: one more than fits, which tells whether there is another page.
  int64_t limit() const { return size_ + 1; }

  // Shows `add` each row that fits, and returns the next page's token. `add` returns how many bytes it added.
  // `bytes` is what the page holds besides.
  template <typename Rows, typename PositionOf, typename Add>
  std::string Fill(const Rows& rows, PositionOf position_of, Add add, size_t bytes = 0) const {
    int64_t count = 0;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      if (count == size_ || (count > 0 && bytes > kEnoughPageBytes))
        return EncodePosition(position_of(*std::prev(row)), scope_);
      ++count;
      bytes += add(*row);
    }
    return "";
  }

 private:
  std::string scope_;
  int64_t size_ = 0;
  std::optional<Position> after_;
};

// For Pager::Fill: adds `item` to a repeated field and returns its size.
template <typename Item>
size_t Append(google::protobuf::RepeatedPtrField<Item>* list, Item item) {
  return (*list->Add() = std::move(item)).ByteSizeLong();
}

}  // namespace entitled::views
