#include "tests/api/history.h"

#include <algorithm>

#include "common/proto_time.h"
#include "tests/api/messages.h"

namespace entitled::test {
namespace {

constexpr int kHistoryPurchases = 9;

// $0 is the history's prefix.
constexpr char kHistoryProducts[] = R"(
  products {id: '$0gems' kind: CONSUMABLE credits {currency: 'gem' amount: 101}
            creator_shares {account_id: '$0creator0' basis_points: 3333}}
  products {id: '$0mix' kind: CONSUMABLE credits {currency: 'crystal' amount: 7} credits {currency: 'token' amount: 55}
            creator_shares {account_id: '$0creator0' basis_points: 1} creator_shares {account_id: '$0creator1' basis_points: 9999}}
  products {id: '$0unlock' kind: NON_CONSUMABLE entitlements: 'no_ads' credits {currency: 'gold' amount: 3}}
  products {id: '$0basic' kind: SUBSCRIPTION entitlements: ['vip', 'no_ads'] credits {currency: 'gem' amount: 31}}
  products {id: '$0plus' kind: SUBSCRIPTION entitlements: ['vip', 'plus'] credits {currency: 'gem' amount: 300}
            credits {currency: 'token' amount: 9} creator_shares {account_id: '$0creator1' basis_points: 500}}
  products {id: '$0short' kind: PASS entitlements: 'season' duration {seconds: 259200}}
  products {id: '$0long' kind: PASS entitlements: ['season', 'vip'] duration {seconds: 864000} credits {currency: 'gem' amount: 1}})";

class HistoryWriter {
 public:
  HistoryWriter(Dice& dice, const std::string& prefix) : dice_(dice) {
    history_.prefix = prefix;
    for (int i = 0; i < 4; ++i) history_.accounts.push_back(Name("player", i));
    history_.creators = {Name("creator", 0), Name("creator", 1)};
    history_.products = absl::Substitute(kHistoryProducts, prefix);
    history_.late_product = absl::Substitute(
        "products {id: '$0late' kind: CONSUMABLE credits {currency: 'gold' amount: 13}}", prefix);
  }

  History Write() {
    for (int i = 0; i < kHistoryPurchases; ++i) WritePurchase(Name("purchase", i));
    return history_;
  }

 private:
  // What a purchase's events are drawn from.
  struct Plan {
    bool subscription = false;
    std::vector<std::string> products;
    // Nothing in its events gives it an owner.
    bool anonymous = false;
    bool replaces = false;
  };

  std::string Name(const char* kind, int number) const { return absl::StrCat(history_.prefix, kind, number); }

  void WritePurchase(const std::string& id) {
    Plan plan{.subscription = dice_.Chance(50), .anonymous = dice_.Chance(15)};
    plan.replaces = !plan.anonymous && dice_.Chance(plan.subscription ? 60 : 20);
    plan.products =
        plan.subscription
            ? std::vector<std::string>{"basic", "plus"}
            : dice_.Pick<std::vector<std::string>>(
                  {{"gems", "mix"}, {"gems", "late", "never"}, {"unlock"}, {"short", "long"}, {"short"}});
    const size_t first_event = history_.events.size();
    const auto items = dice_.Chance(25) ? std::vector<std::string>{"a", "b"} : std::vector<std::string>{""};
    v1::StoreEvent line =
        Fields("store: PLAY_STORE environment: PRODUCTION app_id: 'app' purchase_id: '$0'", id);
    for (int n = dice_.Between(1, !plan.subscription ? 2 : dice_.Chance(20) ? 10 : 4); n-- > 0;) {
      line.set_transaction_id(n == 0 ? "" : absl::StrCat("t", n));
      for (const std::string& item : items) {
        line.set_item_id(item);
        WriteSnapshots(line, plan);
        for (int facts = dice_.Between(-2, 4); facts > 0; --facts) WriteFact(line);
      }
    }
    const auto paid = std::find_if(
        history_.events.begin() + static_cast<std::ptrdiff_t>(first_event), history_.events.end(),
        [](const v1::StoreEvent& event) { return event.type() == v1::StoreEvent::PURCHASE; });
    if (paid == history_.events.end()) return;
    if (dice_.Chance(12)) {
      history_.assignments.push_back(
          Fields("request_id: '$0' store: PLAY_STORE purchase_id: '$0' account_id: '$1'", id,
                 dice_.Pick(history_.accounts)));
    }
    if (plan.anonymous && dice_.Chance(70)) {
      history_.claims.push_back(
          Fields("account_id: '$0' events {$1}", dice_.Pick(history_.accounts), paid->ShortDebugString()));
    }
  }

  // Event times come from a handful of days, so that many tie.
  v1::StoreEvent& Add(const v1::StoreEvent& line, v1::StoreEvent::Type type) {
    v1::StoreEvent& event = history_.events.emplace_back(line);
    event.set_type(type);
    event.set_event_id(absl::StrCat(Name("event", dice_.Between(0, 9)), "-", history_.events.size()));
    *event.mutable_event_time() = ToProto(Day(dice_.Between(-7, -2)));
    if (line.transaction_id().empty() && dice_.Chance(30)) event.set_transaction_id(line.purchase_id());
    return event;
  }

  void WriteSnapshots(const v1::StoreEvent& line, const Plan& plan) {
    std::string product = dice_.Pick(plan.products);
    int start = dice_.Between(-25, 3);
    for (int n = dice_.Chance(5) ? 0 : dice_.Between(1, 3); n > 0; --n) {
      v1::StoreEvent& event = Add(line, v1::StoreEvent::PURCHASE);
      if (dice_.Chance(15)) product = dice_.Pick(plan.products);
      if (dice_.Chance(15)) start = dice_.Between(-25, 3);
      event.set_product_id(history_.prefix + product);
      event.set_from_receipt(dice_.Chance(10));
      event.set_access_only(dice_.Chance(10));
      if (!plan.anonymous && !event.from_receipt() && dice_.Chance(plan.replaces ? 15 : 55))
        event.set_account_id(dice_.Pick(history_.accounts));
      if (plan.replaces && dice_.Chance(40))
        event.set_replaces_purchase_id(Name("purchase", dice_.Between(0, kHistoryPurchases)));
      if (!plan.subscription && dice_.Chance(50)) event.set_quantity(dice_.Between(1, 4));
      if (dice_.Chance(50)) {
        event.set_price_micros(dice_.Between(0, 9'999'999));
        event.set_price_currency(dice_.Chance(80) ? "USD" : "EUR");
      }
      if (!dice_.Chance(plan.subscription ? 95 : 50)) continue;
      *event.mutable_start_time() = ToProto(Day(start));
      if (!plan.subscription) continue;
      const int expiry = start + dice_.Between(1, 25);
      *event.mutable_expire_time() = ToProto(Day(expiry));
      if (dice_.Chance(40)) *event.mutable_grace_expire_time() = ToProto(Day(expiry + dice_.Between(1, 15)));
    }
  }

  void WriteFact(const v1::StoreEvent& line) {
    using Type = v1::StoreEvent;
    const auto type = dice_.Pick<Type::Type>({Type::REFUND, Type::REFUND, Type::REFUND, Type::REFUND_REVERSED,
                                              Type::REFUND_REVERSED, Type::REFUND_DECLINED,
                                              Type::CONSUMPTION_REQUEST, Type::REVOKE, Type::NOTICE});
    v1::StoreEvent& event = Add(line, type);
    if (dice_.Chance(20)) event.set_account_id(dice_.Pick(history_.accounts));
    if (type == Type::CONSUMPTION_REQUEST) {
      if (dice_.Chance(50)) *event.mutable_respond_by_time() = ToProto(Day(1));
    } else if (dice_.Chance(40)) {
      event.clear_item_id();
    }
    if (type != Type::REFUND) return;
    event.set_keep_access(dice_.Chance(25));
    const int form = dice_.Between(0, 2);
    if (form == 1) event.set_refunded_quantity(dice_.Between(1, 3));
    if (form == 2) event.set_refunded_milli_percent(dice_.Chance(40) ? 50'000 : dice_.Between(1, 100'000));
  }

  Dice& dice_;
  History history_;
};

}  // namespace

History RandomHistory(Dice& dice, const std::string& prefix) { return HistoryWriter(dice, prefix).Write(); }

}  // namespace entitled::test
