#include "server/rules/purchases/refresh.h"

#include <algorithm>
#include <map>

#include "server/rules/input.h"

namespace entitled::rules {
namespace {

constexpr int64_t kMinuteMicros = 60 * storage::kSecondMicros;
constexpr int64_t kDayMicros = 24 * storage::kHourMicros;
// Longer than a store retries a payment, which is up to 60 days, or lets a player pause, which is up to 90.
constexpr int64_t kLongestLapseMicros = 120 * kDayMicros;
// Enough for the last period of each item of a subscription with add-ons.
constexpr int64_t kPeriodsLookedAt = 64;

// When to ask about a period that is running. Without a grace period, access would lapse while a renewal is
// fetched, so it is asked a minute early too: Apple renews during the last day.
Instant FirstRefreshTime(const Terms& terms, Instant now) {
  const Instant early = terms.expire_time.Plus(-kMinuteMicros);
  const bool would_lapse =
      terms.grace_expire_time <= terms.expire_time && terms.renewal != Terms::Renewal::kEnds;
  return would_lapse && now < early ? early : terms.expire_time;
}

// Whether the store says that a period which has ended may yet be followed by another.
bool MayContinue(const Terms& terms, Instant now) {
  return terms.renewal == Terms::Renewal::kRenews || terms.grace_expire_time > now ||
         terms.suspension != v1::StoreEvent::SUSPENSION_UNSPECIFIED;
}

// A receipt may be stale, so it is not the store's word on what happened after the period.
bool ComesAfterPeriod(const Event& event) {
  return !event.from_receipt && event.event_time >= event.terms.expire_time;
}

// When to ask about the last period of one item. None if there is no need.
Instant NextRefreshTime(Books& books, const Transaction& period, bool just_asked) {
  const Terms& terms = period.facts.terms;
  const Instant now = books.now;
  if (now < terms.expire_time) {
    const Instant first = FirstRefreshTime(terms, Instant());
    return just_asked || now < first ? FirstRefreshTime(terms, now) : now;
  }
  if (now > terms.expire_time.Plus(kLongestLapseMicros)) return {};
  if (!MayContinue(terms, now)) {
    const Event* last_word =
        just_asked ? nullptr : books.EventAt(period.purchase, period.term_events.front());
    return last_word == nullptr || ComesAfterPeriod(*last_word) ? Instant() : now;
  }
  if (!just_asked) return now;
  const int64_t lapsed = now.unix_micros - terms.expire_time.unix_micros;
  const Instant next = now.Plus(std::clamp(lapsed / 4, kMinuteMicros, kDayMicros));
  // The store may be extending the grace period, so ask again before it runs out.
  return terms.grace_expire_time > now.Plus(2 * kMinuteMicros)
             ? std::min(next, terms.grace_expire_time.Plus(-kMinuteMicros))
             : next;
}

void SetRefreshTime(Purchase& purchase, Task& task, Instant time) {
  purchase.refresh_time = task.offer_time = time;
  task.finished = !time;
}

}  // namespace

void ScheduleRefresh(Books& books, Purchase& purchase, const Event& event) {
  const Terms& terms = event.terms;
  if (!event.refreshable || event.type != v1::StoreEvent::PURCHASE || !terms.expire_time) return;
  if (ComesAfterPeriod(event) && (purchase.refresh_time || !MayContinue(terms, books.now))) return;
  const Instant time = std::max(FirstRefreshTime(terms, books.now), books.now);
  if (purchase.refresh_time && purchase.refresh_time <= time) return;

  const Digest key = Digest::Of({"refresh", purchase.key.Hex()});
  Task& task =
      books.Stored<Purchase>({purchase.key}) == nullptr ? books.Create(Task{key}) : books.Open<Task>(key);
  task.kind = v1::Task::REFRESH_PURCHASE;
  task.store = event.store;
  task.environment = event.environment;
  task.app_id = event.app_id;
  task.purchase = purchase.key;
  SetRefreshTime(purchase, task, time);
}

bool IsScheduledRefresh(const Task& task) {
  return task.kind == v1::Task::REFRESH_PURCHASE && task.lookup_id.empty();
}

void RescheduleRefresh(Books& books, Task& task, bool just_asked) {
  Purchase& purchase = books.OpenPurchase(task.purchase);
  std::map<absl::string_view, const Transaction*> last_of_item;
  for (const Transaction* period :
       books.Children(query::kLatestTransactions, purchase.key, kPeriodsLookedAt)) {
    if (!period->facts.terms.expire_time) continue;
    const Transaction*& last = last_of_item[period->item_id];
    if (last == nullptr || period->facts.terms.start_time > last->facts.terms.start_time) last = period;
  }
  Instant soonest;
  for (const auto& [item, period] : last_of_item) {
    // A period that was cut short goes on in another purchase, which has a task of its own.
    if (period->cut_time) continue;
    const Instant time = NextRefreshTime(books, *period, just_asked);
    if (time && (!soonest || time < soonest)) soonest = time;
    if (time == books.now) task.transaction = period->key;
  }
  SetRefreshTime(purchase, task, soonest);
  if (soonest != books.now) task.attempts = 0;
}

absl::StatusOr<v1::RefreshPurchaseResponse> RefreshPurchase(Books& books,
                                                            const v1::RefreshPurchaseRequest& request) {
  RETURN_IF_ERROR(CheckId("id", request.id(), limits::kPurchaseIdBytes));
  RETURN_IF_ERROR(CheckText("app_id", request.app_id()));
  ASSIGN_OR_RETURN(const StoreId store, ReadStore(request));
  ASSIGN_OR_RETURN(const PurchaseKey key, ReadPurchaseKey(store, request.environment(), request.id()));
  const Purchase* purchase = books.Find<Purchase>({key});
  const Event* first = purchase != nullptr && !purchase->first_events.empty()
                           ? books.EventAt(key, purchase->first_events[0])
                           : nullptr;

  Task& task = books.Open<Task>(Digest::Of({"lookup", key.Hex()}));
  task = {.key = task.key,
          .version = task.version,
          .kind = v1::Task::REFRESH_PURCHASE,
          .store = store,
          .environment = key.environment(),
          .app_id = first != nullptr ? first->app_id : request.app_id(),
          .purchase = first != nullptr ? key : PurchaseKey(),
          .transaction = first != nullptr ? purchase->first_transaction : TransactionKey(),
          .offer_time = books.now,
          .lookup_id = request.id()};
  v1::RefreshPurchaseResponse response;
  response.set_task_id(task.key.Hex());
  return response;
}

absl::StatusOr<v1::GetRefreshResponse> GetRefresh(Books& books, const v1::GetRefreshRequest& request) {
  const Digest key = Digest::FromHex(request.task_id());
  if (!key) return Invalid("task_id", "is not a task's; take it from RefreshPurchase");
  const Task* task = books.Find<Task>({key});
  if (task == nullptr || task->lookup_id.empty())
    return NotFound("task_id names no refresh; take it from RefreshPurchase");
  v1::GetRefreshResponse response;
  response.set_finished(task->finished);
  response.set_attempts(task->attempts);
  response.mutable_purchase_ids()->Add(task->found_purchase_ids.begin(), task->found_purchase_ids.end());
  response.set_problem(task->problem);
  return response;
}

}  // namespace entitled::rules
