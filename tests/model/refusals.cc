#include <algorithm>

#include "common/proto_time.h"
#include "tests/model/referee.h"

namespace entitled::model {
namespace {

// Whether `amounts` are all within `limits`.
bool AreWithin(const Amounts& amounts, Amounts limits) {
  return std::ranges::all_of(amounts,
                             [&](const auto& amount) { return amount.second <= limits[amount.first]; });
}

class Judge {
 public:
  Judge(const Happenings& happenings, Service& service, absl::Time now)
      : happenings_(happenings), service_(service), now_(now) {}

  std::optional<bool> OfSpending(const Message& request) const {
    if (const auto* spend = If<v1::SpendRequest>(request)) {
      for (const v1::CreatorShare& share : spend->creator_shares()) {
        if (happenings_.IsErased(share.account_id())) return false;
      }
      return CanSpend(spend->account_id(), AmountsOf(spend->amounts()), spend->paid_only());
    }
    if (const auto* reserve = If<v1::ReserveRequest>(request))
      return CanSpend(reserve->account_id(), AmountsOf(reserve->amounts()), /*paid_only=*/false);
    if (const auto* gift = If<v1::GiftRequest>(request)) {
      const std::string recipient = happenings_.Survivor(gift->to_account_id());
      return recipient != gift->account_id() && !happenings_.IsErased(recipient) &&
             CanSpend(gift->account_id(), AmountsOf(gift->amounts()), /*paid_only=*/true);
    }
    if (const auto* exchange = If<v1::ExchangeRequest>(request)) {
      const v1::Product& product = *happenings_.ProductOf(exchange->product_id());
      const Amounts price = exchange->amounts().empty() ? AmountsOf(product.price(), exchange->quantity())
                                                        : AmountsOf(exchange->amounts());
      return (!product.has_end_time() || now_ < FromProto(product.end_time())) &&
             CanSpend(exchange->account_id(), price, /*paid_only=*/false);
    }
    return std::nullopt;
  }

  std::optional<bool> OfFollowUp(const Message& request) const {
    if (const auto* capture = If<v1::CaptureRequest>(request)) {
      const AcceptedSpend* spend =
          Find(happenings_.spends, capture->account_id(), capture->reserve_request_id());
      return spend != nullptr && spend->IsOpenReservation(now_) &&
             AreWithin(AmountsOf(capture->amounts()), spend->amounts);
    }
    if (const auto* release = If<v1::ReleaseRequest>(request)) {
      const AcceptedSpend* spend =
          Find(happenings_.spends, release->account_id(), release->reserve_request_id());
      if (spend != nullptr && spend->released) return std::nullopt;
      return spend != nullptr && !spend->captured;
    }
    if (const auto* reverse = If<v1::ReverseSpendRequest>(request)) {
      const AcceptedSpend* spend =
          Find(happenings_.spends, reverse->account_id(), reverse->spend_request_id());
      return spend != nullptr && !spend->reversed && (!spend->reserved_until || spend->captured);
    }
    if (const auto* reverse = If<v1::ReverseGrantRequest>(request)) {
      const AcceptedGrant* grant =
          Find(happenings_.grants, reverse->account_id(), reverse->grant_request_id());
      return grant != nullptr && !grant->reversed;
    }
    return std::nullopt;
  }

 private:
  // Null if there is none, or its account is erased.
  template <typename Accepted>
  const Accepted* Find(const std::map<RequestName, Accepted>& all, const std::string& account,
                       const std::string& id) const {
    const auto found = all.find({account, id});
    return found == all.end() || happenings_.IsErased(account) ? nullptr : &found->second;
  }

  // An account that is merged or erased reads as empty. That the balances are right is checked elsewhere.
  bool CanSpend(const std::string& account, const Amounts& amounts, bool paid_only) const {
    const auto response = ASK(service_, GetBalances, Fields("account_id: '$0'", account));
    Amounts funds;
    for (const v1::Balance& balance : response.balances())
      funds[balance.currency()] = paid_only ? balance.paid() : balance.available();
    return !happenings_.frozen.contains(account) && AreWithin(amounts, funds);
  }

  const Happenings& happenings_;
  Service& service_;
  const absl::Time now_;
};

}  // namespace

std::optional<bool> MustBeAccepted(const Message& request, const Happenings& happenings, Service& service,
                                   absl::Time now) {
  if (If<v1::IngestEventRequest>(request) != nullptr) return true;
  const Judge judge(happenings, service, now);
  const std::optional<bool> verdict = judge.OfSpending(request);
  return verdict ? verdict : judge.OfFollowUp(request);
}

}  // namespace entitled::model
