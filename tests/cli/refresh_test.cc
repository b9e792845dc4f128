#include "tests/cli/ctl.h"

namespace entitled::test {
namespace {

// The test plays the edge.
class RefreshCommand : public testing::Test {
 protected:
  Ctl::Words Refresh(const std::string& id, const std::string& wait = "1m") const {
    return {"purchases", "refresh", "app_store", id, "--app", app, "--wait", wait};
  }

  v1::Task AwaitTask() const {
    std::vector<v1::LeaseTasksResponse> leased;
    EXPECT_TRUE(Eventually([&] {
      leased = ctl.Json<v1::LeaseTasksResponse>({"tasks", "lease", "app_store", app});
      return !leased.at(0).tasks().empty();
    }));
    return leased.at(0).tasks().at(0);
  }

  void Complete(const v1::Task& task, const std::string& result, Ctl::Words flags) const {
    flags.insert(flags.begin(), {"tasks", "complete"});
    flags.insert(flags.end(), {"--", task.task_id(), absl::StrCat(task.attempt()), result});
    ctl(flags);
  }

  v1::StoreEvent Deliver(const std::string& order_id = "") const {
    v1::StoreEvent purchase = PurchaseEvent(UniqueId("player"));
    purchase.set_app_id(app);
    purchase.set_order_id(order_id);
    Ingest(ctl.client(), purchase);
    return purchase;
  }

  const Ctl ctl;
  const std::string app = UniqueId("app");
  const std::string order = UniqueId("MK5");
};

TEST_F(RefreshCommand, AnUnknownIdGoesToTheStoreAndWhatItShowsIsPrinted) {
  const Program command(ctl.CommandLine(Refresh(order)));
  const v1::Task task = AwaitTask();
  EXPECT_EQ(task.lookup_id(), order);
  const v1::StoreEvent purchase = Deliver();
  Complete(task, "done", {"--purchase", purchase.purchase_id()});
  EXPECT_EQ(command.Wait(), 0);
  EXPECT_THAT(command.out(), AllOf(HasSubstr(purchase.purchase_id()), HasSubstr(purchase.account_id())));
}

TEST_F(RefreshCommand, AKnownOrderIdStandsForItsPurchase) {
  const v1::StoreEvent purchase = Deliver(order);
  const Program command(ctl.CommandLine(Refresh(order)));
  const v1::Task task = AwaitTask();
  EXPECT_EQ(task.purchase_id(), purchase.purchase_id());
  Complete(task, "done", {"--purchase", purchase.purchase_id()});
  EXPECT_EQ(command.Wait(), 0);
}

TEST_F(RefreshCommand, AnIdThatTheStoreRefusesIsNotFound) {
  const Program command(ctl.CommandLine(Refresh(order)));
  Complete(AwaitTask(), "abandoned", {"--problem", "Apple has no such order"});
  EXPECT_EQ(command.Wait(), 3);
  EXPECT_THAT(command.err(), HasSubstr("Apple has no such order"));
}

TEST_F(RefreshCommand, WithoutAnEdgeItSaysSoAndTheTaskStays) {
  EXPECT_THAT(ctl.Try(Refresh(order, "10ms")),
              AllOf(Exits(6, "no edge took the task within 10ms"), Not(Exits(6, "No answer from"))));
  EXPECT_EQ(AwaitTask().lookup_id(), order);
}

}  // namespace
}  // namespace entitled::test
