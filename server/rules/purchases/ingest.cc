#include "server/rules/purchases/ingest.h"

#include "server/rules/currency/wallet.h"
#include "server/rules/once.h"
#include "server/rules/purchases/refund_requests.h"
#include "server/rules/purchases/settlement.h"

namespace entitled::rules {
namespace {

bool IsErased(Books& books, AccountKey key) {
  const Account* account = key ? books.Find<Account>({key}) : nullptr;
  return account != nullptr && account->erased;
}

bool IsKnown(Books& books, EventKey key) {
  return books.Find<KnownEvent>({key}) != nullptr || books.Peek<Event>({key}) != nullptr;
}

// Returns the owner of the event's transaction or, failing that, of its purchase.
AccountKey ApplyToPurchase(Books& books, Event& event, absl::string_view purchase_id) {
  Purchase& purchase = books.OpenPurchase(event.purchase, event.store, purchase_id);
  // Most likely the owner, so ask for it now and save a round trip.
  books.ResolveAccount(purchase.last_owner);
  event.ordinal = ++purchase.event_count;
  if (event.ordinal <= Purchase::kFirstEvents) purchase.first_events.push_back(event.key);
  if (event.type == v1::StoreEvent::PURCHASE && event.acknowledged) purchase.acknowledgement_settled = true;
  if (event.type == v1::StoreEvent::CONSUMPTION_REQUEST) {
    OpenRefundRequest(books, purchase, event);
  } else if (event.type != v1::StoreEvent::NOTICE) {
    AddFact(books, purchase, event);
  }
  ReleaseWaitingGrants(books);
  const Transaction* transaction =
      books.FindChild<Transaction>({purchase.key, TransactionKeyOf(event, purchase_id)});
  if (transaction == nullptr || !transaction->purchased()) {
    return books.ResolveAccount(purchase.last_owner ? purchase.last_owner : purchase.assigned_to);
  }
  if (event.type == v1::StoreEvent::PURCHASE && !transaction->granted()) event.outcome = v1::PARKED;
  return transaction->owner;
}

absl::StatusOr<std::vector<Delivery>> ReadClaimedEvents(const v1::ClaimPurchaseRequest& request,
                                                        Instant now) {
  RETURN_IF_ERROR(CheckRange("the number of events", request.events_size(), 1, limits::kClaimEvents));
  std::vector<Delivery> deliveries;
  for (const v1::StoreEvent& event : request.events()) {
    ASSIGN_OR_RETURN(deliveries.emplace_back(), ReadEvent(event, now));
    if (event.purchase_id().empty() || deliveries.back().event.purchase != deliveries[0].event.purchase) {
      return Invalid("events",
                     "must all have the same store, environment and purchase_id; claim each purchase apart");
    }
  }
  return deliveries;
}

}  // namespace

v1::Outcome Ingest(Books& books, const Delivery& delivery) {
  if (IsKnown(books, delivery.event.key)) return v1::DUPLICATE;
  if (delivery.event.purchase) books.Prefetch<Purchase>({delivery.event.purchase});
  if (delivery.event.account) books.Prefetch<Account>({delivery.event.account});
  if (books.Missed()) return v1::OUTCOME_UNSPECIFIED;

  Event& event = books.Put(delivery.event);
  event.outcome = v1::APPLIED;
  event.receive_time = books.now;
  event.caller = books.cause.caller;
  books.cause.event = event.key;
  books.new_event = &event;
  if (event.account) books.OpenAccount(event.account, delivery.account_id);
  const AccountKey owner =
      event.purchase ? ApplyToPurchase(books, event, delivery.purchase_id) : AccountKey();
  books.new_event = nullptr;

  // Erasure finds events through what an account owns, and through ties.
  if (IsErased(books, event.account) || IsErased(books, owner)) {
    event.raw_payload = {};
  } else if (event.account && !event.purchase) {
    books.Put(BackReference{event.account, BackReference::Kind::kNotice, event.key});
  } else if (event.account && event.account != owner) {
    books.AddBackReference(event.account, BackReference::Kind::kPurchase, event.purchase);
  }
  return event.outcome;
}

absl::StatusOr<v1::ClaimPurchaseResponse> ClaimPurchase(Books& books,
                                                        const v1::ClaimPurchaseRequest& request) {
  ASSIGN_OR_RETURN(const std::vector<Delivery> deliveries, ReadClaimedEvents(request, books.now));
  const Event& first = deliveries[0].event;
  ASSIGN_OR_RETURN(const AccountKey player, ReadAccountKey(first.environment, request.account_id()));
  const Purchase* known = books.Find<Purchase>({first.purchase});
  const bool erased = IsErased(books, player);
  for (const Delivery& delivery : deliveries) IsKnown(books, delivery.event.key);
  v1::ClaimPurchaseResponse response;
  if (books.Missed()) return response;

  response.set_outcome(v1::DUPLICATE);
  if (!erased && (known == nullptr || !known->claimed_by)) {
    const bool had_owner = known != nullptr && known->last_owner;
    books.OpenAccount(player, request.account_id());
    books.OpenPurchase(first.purchase, first.store, deliveries[0].purchase_id).claimed_by = player;
    books.AddBackReference(player, BackReference::Kind::kPurchase, first.purchase);
    books.cause.event = first.key;
    Resettle(books, first.purchase);
    if (!had_owner) response.set_outcome(v1::APPLIED);
  }
  bool parked = false;
  for (Delivery delivery : deliveries) {
    if (erased) delivery.event.raw_payload = {};
    if (Ingest(books, delivery) != v1::DUPLICATE) response.set_outcome(v1::APPLIED);
  }
  for (const Delivery& delivery : deliveries) {
    const Transaction* transaction = books.FindChild<Transaction>(
        {first.purchase, TransactionKeyOf(delivery.event, delivery.purchase_id)});
    parked = parked || (transaction != nullptr && transaction->purchased() && !transaction->granted());
  }
  if (parked) response.set_outcome(v1::PARKED);

  const Purchase* purchase = books.Find<Purchase>({first.purchase});
  const AccountKey holder = books.ResolveAccount(player);
  response.set_owned(!erased && purchase != nullptr && books.ResolveAccount(purchase->last_owner) == holder);
  ListBalances(books.catalog(), erased ? nullptr : books.Find<Account>({holder}),
               *response.mutable_balances());
  return response;
}

absl::StatusOr<PurchaseKey> AssignPurchase(Books& books, const v1::AssignPurchaseRequest& request) {
  ASSIGN_OR_RETURN(const PurchaseKey key,
                   ReadPurchaseKey(request.store(), request.environment(), request.purchase_id()));
  books.Prefetch<Purchase>({key});
  RETURN_IF_ERROR(Once<v1::AssignPurchaseResponse>(books, request, [&](Account& account, Request&, auto&) {
                    books.OpenPurchase(key, request.store(), request.purchase_id()).assigned_to = account.key;
                    // It may have events and, as yet, no transaction to own.
                    books.AddBackReference(account.key, BackReference::Kind::kPurchase, key);
                    Resettle(books, key);
                    return absl::OkStatus();
                  }).status());
  return key;
}

}  // namespace entitled::rules
