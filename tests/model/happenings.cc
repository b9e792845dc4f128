#include "tests/model/happenings.h"

#include <algorithm>

#include "common/proto_time.h"

namespace entitled::model {
namespace {

RequestName NameOf(const auto& request) { return {request.account_id(), request.request_id()}; }

}  // namespace

Amounts AmountsOf(const google::protobuf::RepeatedPtrField<v1::Amount>& amounts, int64_t times) {
  Amounts result;
  for (const v1::Amount& amount : amounts) result[amount.currency()] = amount.amount() * times;
  return result;
}

void Happenings::Record(const Message& request, const Message& response, absl::Time now) {
  RecordSpending(request, now);
  RecordOwners(request, now);
  if (const auto* ingest = If<v1::IngestEventRequest>(request)) RecordEvent(ingest->event());
  if (const auto* batch = If<v1::BatchIngestEventsRequest>(request)) {
    for (const v1::StoreEvent& event : batch->events()) RecordEvent(event);
  }
  if (const auto* apply = If<v1::ApplyCatalogRequest>(request)) catalog = apply->catalog();
  if (const auto* grant = If<v1::GrantRequest>(request)) grants[NameOf(*grant)].request = *grant;
  if (const auto* batch = If<v1::BatchGrantRequest>(request)) {
    for (int i = 0; i < batch->requests_size(); ++i) {
      if (If<v1::BatchGrantResponse>(response)->results(i).outcome() == v1::APPLIED)
        grants[NameOf(batch->requests(i))].request = batch->requests(i);
    }
  }
  if (const auto* reverse = If<v1::ReverseGrantRequest>(request))
    grants[{reverse->account_id(), reverse->grant_request_id()}].reversed = true;
  if (const auto* forgive = If<v1::ForgiveDebtRequest>(request)) forgiven[NameOf(*forgive)] = *forgive;
  if (const auto* imported = If<v1::ImportBalancesRequest>(request)) {
    for (int i = 0; i < imported->balances_size(); ++i) {
      const v1::OpeningBalance& row = imported->balances(i);
      const bool is_first = std::ranges::none_of(opening_balances, [&](const v1::OpeningBalance& other) {
        return other.account_id() == row.account_id() && other.currency() == row.currency();
      });
      if (is_first && If<v1::ImportBalancesResponse>(response)->results(i).outcome() == v1::APPLIED)
        opening_balances.push_back(row);
    }
  }
}

void Happenings::RecordEvent(const v1::StoreEvent& event) {
  events.try_emplace(absl::StrCat(StoreName(event), "/", event.event_id()), event);
}

void Happenings::RecordSpending(const Message& request, absl::Time now) {
  const auto add = [&](const auto& any) -> AcceptedSpend& {
    AcceptedSpend& spend = spends[NameOf(any)];
    spend.amounts = AmountsOf(any.amounts());
    return spend;
  };
  if (const auto* plain = If<v1::SpendRequest>(request)) {
    AcceptedSpend& spend = add(*plain);
    spend.paid_only = plain->paid_only();
    spend.creator_shares = plain->creator_shares();
  } else if (const auto* gift = If<v1::GiftRequest>(request)) {
    AcceptedSpend& spend = add(*gift);
    spend.paid_only = true;
    spend.recipient = gift->to_account_id();
  } else if (const auto* exchange = If<v1::ExchangeRequest>(request)) {
    AcceptedSpend& spend = add(*exchange);
    spend.product_id = exchange->product_id();
    spend.quantity = exchange->quantity();
    const v1::Product& product = *ProductOf(spend.product_id);
    const Amounts price = AmountsOf(product.price(), spend.quantity);
    if (spend.amounts.empty()) spend.amounts = price;
    if (spend.amounts == price) spend.creator_shares = product.creator_shares();
  } else if (const auto* reserve = If<v1::ReserveRequest>(request)) {
    AcceptedSpend& spend = add(*reserve);
    if (!spend.reserved_until) spend.reserved_until = now + FromProto(reserve->duration());
  } else if (const auto* capture = If<v1::CaptureRequest>(request)) {
    spends[{capture->account_id(), capture->reserve_request_id()}].captured = AmountsOf(capture->amounts());
  } else if (const auto* release = If<v1::ReleaseRequest>(request)) {
    spends[{release->account_id(), release->reserve_request_id()}].released = true;
  } else if (const auto* reverse = If<v1::ReverseSpendRequest>(request)) {
    spends[{reverse->account_id(), reverse->spend_request_id()}].reversed = true;
  }
}

void Happenings::RecordOwners(const Message& request, absl::Time now) {
  if (const auto* assign = If<v1::AssignPurchaseRequest>(request)) {
    assignments[PurchaseName(*assign)] = assign->account_id();
  } else if (const auto* claim = If<v1::ClaimPurchaseRequest>(request)) {
    for (const v1::StoreEvent& event : claim->events()) RecordEvent(event);
    claims.try_emplace(PurchaseName(claim->events(0)), claim->account_id());
  } else if (const auto* link = If<v1::LinkAccountRequest>(request)) {
    merges[link->store_token()] = link->account_id();
  } else if (const auto* merge = If<v1::MergeAccountsRequest>(request)) {
    merges[merge->guest_account_id()] = merge->account_id();
    if (frozen.erase(merge->guest_account_id()) > 0) frozen.insert(Survivor(merge->account_id()));
  } else if (const auto* erase = If<v1::EraseAccountRequest>(request)) {
    erasures.try_emplace(erase->account_id(), now);
  } else if (const auto* freeze = If<v1::FreezeAccountRequest>(request)) {
    frozen.insert(Survivor(freeze->account_id()));
  } else if (const auto* unfreeze = If<v1::UnfreezeAccountRequest>(request)) {
    frozen.erase(Survivor(unfreeze->account_id()));
  }
}

void Happenings::Record(const v1::Change& change) {
  using v1::Entry;
  for (const v1::Transaction& transaction :
       {change.transaction(), change.parked(), change.owner_change().transaction()}) {
    if (!transaction.lot_id().empty()) lot_ids[TransactionName(transaction)] = transaction.lot_id();
  }
  const Entry& entry = change.entry();
  if (entry.kind() == Entry::SPEND || entry.kind() == Entry::RESERVATION ||
      entry.kind() == Entry::GIFT_SENT) {
    AcceptedSpend& spend = spends[{entry.account_id(), entry.cause().request_id()}];
    spend.draws[entry.currency()].assign(entry.draws().begin(), entry.draws().end());
    spend.position = change.id();
    spend.time = FromProto(entry.create_time());
  } else if (entry.balance_after() < 0 ||
             (entry.delta() < 0 && entry.kind() != Entry::EXPIRY && entry.kind() != Entry::MERGE)) {
    take_backs.push_back(change);
  }
}

std::string Happenings::Survivor(std::string account) const {
  while (merges.contains(account)) account = merges.at(account);
  return account;
}

bool Happenings::IsErased(const std::string& account) const {
  return account == kErasedOwner || erasures.contains(account) ||
         (merges.contains(account) && IsErased(merges.at(account)));
}

const v1::Currency& Happenings::CurrencyOf(const std::string& id) const {
  return *std::find_if(catalog.currencies().begin(), catalog.currencies().end(),
                       [&](const v1::Currency& currency) { return currency.id() == id; });
}

const v1::Product* Happenings::ProductOf(const std::string& id) const {
  for (const v1::Product& product : catalog.products()) {
    if (product.id() == id || std::count(product.store_ids().begin(), product.store_ids().end(), id) > 0)
      return &product;
  }
  return nullptr;
}

}  // namespace entitled::model
