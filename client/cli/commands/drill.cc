// Shows the service's promise on a live deployment. It stays in the sandbox, under an account of its own. Its
// events are the App Store's and have no price, so they leave no task for an edge and no share for a creator.

#include <algorithm>

#include "absl/time/clock.h"
#include "client/cli/session.h"
#include "common/proto_time.h"

namespace entitled::cli {
namespace {

class Drill {
 public:
  Drill(const Client& client, const v1::Product& product, const v1::Currency& currency)
      : client_(client), product_(product), currency_(currency) {}

  absl::Status Run() {
    const int64_t bought = product_.credits(0).amount();
    const int64_t spent = std::max<int64_t>(1, bought * 3 / 10);
    const int64_t left = currency_.shortfall() == v1::Currency::WRITE_OFF ? 0 : -spent;
    const v1::StoreEvent purchase = Event("first", v1::StoreEvent::PURCHASE, 1);
    const v1::StoreEvent declined = Event("first", v1::StoreEvent::REFUND_DECLINED, 2);
    const v1::StoreEvent refund = Event("first", v1::StoreEvent::REFUND, 3);

    RETURN_IF_ERROR(Deliver("Buy " + product_.id(), purchase, v1::APPLIED, bought));
    RETURN_IF_ERROR(Spend(spent, bought - spent));
    for (int delivery = 1; delivery <= 6; ++delivery) {
      const v1::Outcome outcome = delivery == 1 ? v1::APPLIED : v1::DUPLICATE;
      RETURN_IF_ERROR(Deliver(absl::StrCat("Refund, delivery ", delivery), refund, outcome, left));
      if (delivery == 2) RETURN_IF_ERROR(Deliver("The purchase again, late", purchase, v1::DUPLICATE, left));
      if (delivery == 4)
        RETURN_IF_ERROR(Deliver("An older \"refund declined\"", declined, v1::APPLIED, left));
    }
    RETURN_IF_ERROR(Deliver("A refund before its purchase", Event("second", v1::StoreEvent::REFUND, 5),
                            v1::APPLIED, left));
    RETURN_IF_ERROR(
        Deliver("That purchase", Event("second", v1::StoreEvent::PURCHASE, 4), v1::APPLIED, left));
    return CountDebits();
  }

  bool passed() const {
    return debits_ == 1 &&
           std::all_of(steps_.begin(), steps_.end(), [](const Step& step) { return step.ok; });
  }

  void PrintJson() const {
    const auto append = [](std::string* out, const Step& step) {
      out->append(JsonObject({{"step", JsonString(step.name)},
                              {"answer", JsonString(step.answer)},
                              {"balance", absl::StrCat(step.balance)},
                              {"ok", step.ok ? "true" : "false"}}));
    };
    Session::PrintJson(JsonObject({{"passed", passed() ? "true" : "false"},
                                   {"account_id", JsonString(account_id_)},
                                   {"debits", absl::StrCat(debits_)},
                                   {"steps", absl::StrCat("[", absl::StrJoin(steps_, ",", append), "]")}}));
  }

  void SayReport() const {
    Say("In the sandbox, as the new account ", account_id_, ":");
    Say();
    Table table;
    for (const Step& step : steps_) {
      table.Add({{"Step", step.name},
                 {"Answer", step.answer},
                 {"Balance", absl::StrCat(step.balance, " ", currency_.id())},
                 {"", step.ok ? "" : "WRONG"}});
    }
    table.Flush();
    Say();
    Say(passed() ? "Passed" : "FAILED", ": the refund was delivered 6 times and debited ",
        debits_ == 1 ? "once" : absl::StrCat(debits_, " times"), ".");
    if (steps_.back().balance < 0) Say("What was spent before the refund is now a debt.");
    Say("See why: entitlectl --sandbox account explain ", account_id_);
  }

 private:
  struct Step {
    std::string name;
    std::string answer;
    int64_t balance = 0;
    bool ok = false;
  };

  template <typename Request>
  Request ForAccount() const {
    Request request;
    request.set_account_id(account_id_);
    request.set_environment(v1::SANDBOX);
    return request;
  }

  // `order` sets its id and its event_time, so that events can be delivered out of order.
  v1::StoreEvent Event(const std::string& purchase, v1::StoreEvent::Type type, int order) const {
    auto event = ForAccount<v1::StoreEvent>();
    event.set_store(v1::APP_STORE);
    event.set_app_id("entitlectl.drill");
    event.set_event_id(absl::StrCat(account_id_, "-", order));
    *event.mutable_event_time() = ToProto(start_ + absl::Seconds(order));
    event.set_type(type);
    event.set_purchase_id(absl::StrCat(account_id_, "-", purchase));
    if (type != v1::StoreEvent::PURCHASE) return event;
    event.set_product_id(product_.id());
    if (product_.kind() == v1::Product::SUBSCRIPTION) {
      *event.mutable_start_time() = event.event_time();
      *event.mutable_expire_time() = ToProto(start_ + absl::Hours(1));
    }
    return event;
  }

  absl::Status Deliver(const std::string& name, const v1::StoreEvent& event, v1::Outcome expected,
                       int64_t expected_balance) {
    v1::IngestEventRequest request;
    *request.mutable_event() = event;
    ASSIGN_OR_RETURN(const auto response, client_.IngestEvent(request));
    return Record({name, v1::Outcome_Name(response.outcome()), 0, response.outcome() == expected},
                  expected_balance);
  }

  absl::Status Spend(int64_t amount, int64_t expected_balance) {
    auto request = ForAccount<v1::SpendRequest>();
    request.set_reason("drill");
    request.add_amounts()->set_currency(currency_.id());
    request.mutable_amounts(0)->set_amount(amount);
    RETURN_IF_ERROR(client_.Spend(request).status());
    return Record({absl::StrCat("Spend ", amount), "OK", 0, true}, expected_balance);
  }

  absl::Status Record(Step step, int64_t expected_balance) {
    ASSIGN_OR_RETURN(const auto held, client_.GetBalances(ForAccount<v1::GetBalancesRequest>()));
    for (const v1::Balance& balance : held.balances()) {
      if (balance.currency() == currency_.id()) step.balance = balance.available() - balance.debt();
    }
    step.ok = step.ok && step.balance == expected_balance;
    steps_.push_back(std::move(step));
    return absl::OkStatus();
  }

  absl::Status CountDebits() {
    auto request = ForAccount<v1::ListEntriesRequest>();
    request.set_page_size(limits::kPage);
    ASSIGN_OR_RETURN(const auto page, client_.ListEntries(request));
    debits_ = std::count_if(page.entries().begin(), page.entries().end(), [&](const v1::Entry& entry) {
      return entry.kind() == v1::Entry::REFUND && entry.currency() == currency_.id();
    });
    return absl::OkStatus();
  }

  const Client& client_;
  const v1::Product& product_;
  const v1::Currency& currency_;
  const std::string account_id_ = "drill-" + NewRequestId().substr(0, 12);
  const absl::Time start_ = absl::Now() - absl::Minutes(1);
  std::vector<Step> steps_;
  int64_t debits_ = 0;
};

absl::Status RunDrill(Session& session) {
  ASSIGN_OR_RETURN(const auto current, session.Call(&Client::GetCatalog));
  const auto& products = current.catalog().products();
  const auto& currencies = current.catalog().currencies();
  // There must be something left for the refund to take after the spend.
  const auto product = std::find_if(products.begin(), products.end(), [](const v1::Product& each) {
    return !each.credits().empty() && each.credits(0).amount() > 1;
  });
  if (product == products.end()) {
    return absl::FailedPreconditionError(
        "the drill needs a catalog product that grants at least 2 of a currency; see `entitlectl catalog "
        "--help`");
  }
  const auto currency = std::find_if(currencies.begin(), currencies.end(), [&](const v1::Currency& each) {
    return each.id() == product->credits(0).currency();
  });
  Drill drill(session.client(), *product, *currency);
  RETURN_IF_ERROR(drill.Run());
  session.json() ? drill.PrintJson() : drill.SayReport();
  if (!drill.passed()) session.AnswerNo();
  return absl::OkStatus();
}

}  // namespace

Noun DrillNoun() {
  return {"drill",
          "See one refund, delivered six times and out of order, act once. It only writes to the sandbox",
          {{.run = RunDrill}}};
}

}  // namespace entitled::cli
