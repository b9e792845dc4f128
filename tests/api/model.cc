#include "tests/api/model.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "common/proto_time.h"

namespace entitled::test {
namespace {

using v1::StoreEvent;

struct Fraction {
  int64_t part = 0;
  int64_t whole = 1;

  bool operator<(const Fraction& other) const { return part * other.whole < other.part * whole; }
  int64_t Of(int64_t amount) const { return (2 * amount * part + whole) / (2 * whole); }
};

absl::Time TimeOf(const StoreEvent& event) { return FromProto(event.event_time()); }
std::string PaymentId(const StoreEvent& event) {
  return event.transaction_id().empty() ? event.purchase_id() : event.transaction_id();
}
// The greatest is the earliest. A tie goes to the greater id here too.
auto Seniority(const StoreEvent& event) {
  return std::tuple(absl::UnixEpoch() - TimeOf(event), event.event_id());
}
auto Authority(const StoreEvent& event) {
  return std::tuple(!event.from_receipt(), TimeOf(event), event.event_id());
}

// Whether `event` is about the line that `line` is about.
bool Covers(const StoreEvent& event, const StoreEvent& line) {
  return event.purchase_id() == line.purchase_id() && PaymentId(event) == PaymentId(line) &&
         (event.item_id().empty() || event.item_id() == line.item_id());
}

// A transaction: its PURCHASE events, from the least authority to the most.
struct Payment {
  std::vector<StoreEvent> snapshots;

  const StoreEvent& terms() const { return snapshots.back(); }
  int64_t quantity() const { return terms().has_quantity() ? terms().quantity() : 1; }
  absl::Time start() const {
    return terms().has_start_time() ? FromProto(terms().start_time())
                                    : TimeOf(std::ranges::min(snapshots, {}, TimeOf));
  }
};

struct Span {
  absl::Time start;
  absl::Time end;
};

// Where the unbroken run of spans that covers `time` ends, or `time` if there is none.
absl::Time Reach(std::vector<Span> spans, absl::Time time) {
  std::ranges::sort(spans, {}, &Span::start);
  for (const Span& span : spans) {
    if (span.start <= time) time = std::max(time, span.end);
  }
  return time;
}

// What gives one account one entitlement.
struct Sources {
  std::vector<Span> active;
  std::vector<Span> grace;
  // As if each were alone.
  std::vector<Span> passes;
};

class Model {
 public:
  Model(const Happenings& happenings, absl::Time now) : happenings_(happenings), now_(now) {
    std::map<std::tuple<std::string, std::string, std::string>, Payment> payments;
    std::vector<StoreEvent> events = happenings.events;
    std::ranges::sort(events, {}, Authority);
    for (const StoreEvent& event : events) {
      if (event.type() != StoreEvent::PURCHASE) continue;
      payments[{event.purchase_id(), PaymentId(event), event.item_id()}].snapshots.push_back(event);
      if (!event.replaces_purchase_id().empty() && event.replaces_purchase_id() != event.purchase_id())
        replaces_[event.purchase_id()] = event.replaces_purchase_id();
    }
    for (const auto& [key, payment] : payments) purchases_[std::get<0>(key)].push_back(payment);
    for (auto& [id, list] : purchases_) std::ranges::stable_sort(list, {}, &Payment::start);
  }

  Facts Run() {
    for (const auto& [id, payments] : purchases_) {
      for (size_t i = 0; i < payments.size(); ++i) Post(payments[i], Survivor(Owner(id, i, {})));
    }
    for (const auto& [account, amounts] : happenings_.requested) {
      for (const auto& [currency, amount] : amounts)
        sums_[absl::StrCat("balance ", Survivor(account), " ", currency)] += amount;
    }
    for (const auto& [name, sum] : sums_) AddNumber(facts_, name, sum);
    for (auto& [name, sources] : access_) Decide(name, sources);
    for (const StoreEvent& event : happenings_.events) {
      if (event.type() != StoreEvent::CONSUMPTION_REQUEST) continue;
      facts_["request " + event.event_id()] = v1::RefundRequest::State_Name(RequestState(event));
    }
    return facts_;
  }

 private:
  std::string Survivor(std::string account) const {
    while (happenings_.merges.contains(account)) account = happenings_.merges.at(account);
    return account;
  }

  std::string Owner(const std::string& id, size_t index,
                    std::set<std::pair<std::string, size_t>> visited) const {
    if (!visited.emplace(id, index).second) return "";
    if (happenings_.assignments.contains(id)) return happenings_.assignments.at(id);
    for (size_t i = index + 1; i-- > 0;) {
      std::vector<StoreEvent> naming = purchases_.at(id)[i].snapshots;
      std::erase_if(naming, [](const StoreEvent& event) { return event.account_id().empty(); });
      if (!naming.empty()) return std::ranges::max(naming, {}, Seniority).account_id();
    }
    if (replaces_.contains(id) && purchases_.contains(replaces_.at(id))) {
      std::string inherited = Owner(replaces_.at(id), purchases_.at(replaces_.at(id)).size() - 1, visited);
      if (!inherited.empty()) return inherited;
    }
    return happenings_.claims.contains(id) ? happenings_.claims.at(id) : "";
  }

  static Fraction Refunded(const StoreEvent* event, int64_t quantity) {
    if (event == nullptr || event->type() != StoreEvent::REFUND) return {};
    if (event->has_refunded_quantity()) return {std::min(event->refunded_quantity(), quantity), quantity};
    return {event->has_refunded_milli_percent() ? event->refunded_milli_percent() : 100'000, 100'000};
  }

  // The refund that stands, if any.
  const StoreEvent* Refund(const Payment& payment) const {
    const auto rank = [&](const StoreEvent& event) {
      return std::tuple(TimeOf(event), Refunded(&event, payment.quantity()), event.event_id());
    };
    const StoreEvent* latest = nullptr;
    for (const StoreEvent& event : happenings_.events) {
      const bool counts = event.type() == StoreEvent::REFUND || event.type() == StoreEvent::REFUND_REVERSED;
      if (counts && Covers(event, payment.terms()) && (latest == nullptr || rank(*latest) < rank(event)))
        latest = &event;
    }
    return latest != nullptr && latest->type() == StoreEvent::REFUND ? latest : nullptr;
  }

  bool Revoked(const Payment& payment) const {
    return std::ranges::any_of(happenings_.events, [&](const StoreEvent& event) {
      return event.type() == StoreEvent::REVOKE && Covers(event, payment.terms()) &&
             (payment.terms().from_receipt() || TimeOf(payment.terms()) <= TimeOf(event));
    });
  }

  // The first transaction to take over from this one, if any.
  const Payment* Successor(const Payment& payment) const {
    const std::vector<Payment>& own = purchases_.at(payment.terms().purchase_id());
    const Payment* first = nullptr;
    const auto consider = [&](const Payment& other) {
      if (first == nullptr || other.start() < first->start()) first = &other;
    };
    for (const Payment& other : own) {
      if (other.terms().item_id() == payment.terms().item_id() && other.start() > payment.start())
        consider(other);
    }
    for (const auto& [replacing, replaced] : replaces_) {
      const Payment& other = purchases_.at(replacing).front();
      if (replaced == payment.terms().purchase_id() && other.start() >= own.front().start()) consider(other);
    }
    return first;
  }

  Fraction Unused(const Payment& payment) const {
    const Payment* next = Successor(payment);
    const absl::Time expiry = FromProto(payment.terms().expire_time());
    if (next == nullptr || next->start() >= expiry || next->terms().access_only() ||
        next->terms().product_id() == payment.terms().product_id()) {
      return {};
    }
    return {absl::ToInt64Seconds(expiry - std::max(next->start(), payment.start())),
            absl::ToInt64Seconds(expiry - payment.start())};
  }

  void Post(const Payment& payment, const std::string& owner) {
    const StoreEvent& terms = payment.terms();
    const auto& products = happenings_.catalog.products();
    const auto product = std::find_if(products.begin(), products.end(),
                                      [&](const v1::Product& p) { return p.id() == terms.product_id(); });
    const bool subscription = product != products.end() && product->kind() == v1::Product::SUBSCRIPTION;
    const bool parked =
        owner.empty() || product == products.end() || (subscription && !terms.has_expire_time());
    facts_[TransactionName(terms.purchase_id(), PaymentId(terms), terms.item_id())] =
        absl::StrCat(owner, parked ? " parked" : "");
    if (parked) return;
    GiveAccess(payment, *product, owner);
    if (terms.access_only()) return;

    const Fraction refunded =
        std::max(Refunded(Refund(payment), payment.quantity()), subscription ? Unused(payment) : Fraction());
    for (const v1::Amount& credit : product->credits()) {
      const int64_t total = credit.amount() * payment.quantity();
      sums_[absl::StrCat("balance ", owner, " ", credit.currency())] += total - refunded.Of(total);
    }
    const auto priced = std::find_if(payment.snapshots.rbegin(), payment.snapshots.rend(),
                                     [](const StoreEvent& e) { return e.has_price_micros(); });
    if (priced == payment.snapshots.rend()) return;
    for (const v1::CreatorShare& share : product->creator_shares()) {
      const int64_t earned = priced->price_micros() * share.basis_points() / 10'000;
      sums_[absl::StrCat("earned ", share.account_id(), " ", priced->price_currency())] += earned;
      sums_[absl::StrCat("owed ", share.account_id(), " ", priced->price_currency())] +=
          earned - refunded.Of(earned);
    }
  }

  void GiveAccess(const Payment& payment, const v1::Product& product, const std::string& owner) {
    int64_t units = Revoked(payment) ? 0 : payment.quantity();
    if (const StoreEvent* refund = Refund(payment); refund != nullptr && !refund->keep_access()) {
      units -= product.kind() == v1::Product::PASS && refund->has_refunded_quantity()
                   ? refund->refunded_quantity()
                   : units;
    }
    if (units <= 0) return;
    const Payment* next = Successor(payment);
    const absl::Time cut = next == nullptr ? absl::InfiniteFuture() : next->start();
    const absl::Time expiry = FromProto(payment.terms().expire_time());
    for (const std::string& entitlement : product.entitlements()) {
      Sources& sources = access_[absl::StrCat("access ", owner, " ", entitlement)];
      if (product.kind() == v1::Product::NON_CONSUMABLE) {
        sources.active.push_back({absl::InfinitePast(), absl::InfiniteFuture()});
      } else if (product.kind() == v1::Product::PASS) {
        sources.passes.push_back({payment.start(), payment.start() + FromProto(product.duration()) * units});
      } else {
        sources.active.push_back({payment.start(), std::min(expiry, cut)});
        sources.grace.push_back({expiry, std::min(FromProto(payment.terms().grace_expire_time()), cut)});
      }
    }
  }

  void Decide(const std::string& name, Sources& sources) {
    std::ranges::sort(sources.passes, {}, &Span::start);
    absl::Time free_from = absl::InfinitePast();
    for (const Span& pass : sources.passes) {
      const absl::Time start = std::max(free_from, pass.start);
      free_from = start + (pass.end - pass.start);
      sources.active.push_back({start, free_from});
    }
    if (const absl::Time end = Reach(sources.active, now_); end > now_) {
      facts_[name] = AccessText(v1::Access::ACTIVE, end);
    } else if (Reach(sources.grace, now_) > now_) {
      facts_[name] = AccessText(v1::Access::GRACE, {});
    }
  }

  v1::RefundRequest::State RequestState(const StoreEvent& request) const {
    for (const StoreEvent& event : happenings_.events) {
      const bool closes = event.type() == StoreEvent::REFUND || event.type() == StoreEvent::REFUND_DECLINED;
      if (closes && Covers(event, request) && TimeOf(event) > TimeOf(request))
        return v1::RefundRequest::CLOSED;
    }
    const absl::Time due = request.has_respond_by_time() ? FromProto(request.respond_by_time())
                                                         : TimeOf(request) + absl::Hours(12);
    return due < now_ ? v1::RefundRequest::OVERDUE : v1::RefundRequest::OPEN;
  }

  const Happenings& happenings_;
  const absl::Time now_;
  // Each purchase's transactions, in order.
  std::map<std::string, std::vector<Payment>> purchases_;
  std::map<std::string, std::string> replaces_;
  std::map<std::string, int64_t> sums_;
  std::map<std::string, Sources> access_;
  Facts facts_;
};

}  // namespace

Facts Predict(const Happenings& happenings, absl::Time now) { return Model(happenings, now).Run(); }

void AddNumber(Facts& facts, const std::string& name, int64_t number) {
  if (number != 0) facts[name] = std::to_string(number);
}

std::string TransactionName(const std::string& purchase_id, const std::string& transaction_id,
                            const std::string& item_id) {
  return absl::StrCat("transaction ", purchase_id, "/", transaction_id.empty() ? purchase_id : transaction_id,
                      "/", item_id);
}

std::string AccessText(v1::Access::State state, absl::Time until) {
  return state == v1::Access::ACTIVE ? "active until " + absl::FormatTime(until, absl::UTCTimeZone())
                                     : "in grace";
}

}  // namespace entitled::test
