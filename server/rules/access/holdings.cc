#include "server/rules/access/holdings.h"

#include <map>

#include "server/rules/access/pass_queue.h"

namespace entitled::rules {
namespace {

Holding Lasting(AccountKey account, Holding::Kind kind, absl::string_view name) {
  return {account, Instant::Forever(),
          Digest::Of({kind == Holding::Kind::kProduct ? "product" : "queue", name}), kind, std::string(name)};
}

void CountProduct(Books& books, AccountKey account, absl::string_view product_id, int64_t count,
                  int64_t exchanged) {
  Holding holding = Lasting(account, Holding::Kind::kProduct, product_id);
  if (const Holding* found = books.FindChild<Holding>(holding.id())) holding = *found;
  holding.count += count;
  holding.exchanged += exchanged;
  if (holding.count < 0) books.ReportContradiction(account, "it loses a product that it does not hold");
  if (holding.count == 0) {
    books.Remove(holding);
  } else {
    books.Put(std::move(holding));
  }
}

// Brings an account's stored pass queues up to date across a change to its passes.
class PassQueues {
 public:
  // Make it before the change.
  PassQueues(Books& books, AccountKey account) : books_(books), account_(account) {
    const std::vector<const Holding*> holdings = LiveHoldings(books, account);
    for (const Holding* holding : holdings) {
      if (holding->kind == Holding::Kind::kPassQueue) runs_[holding->name];
      if (holding->kind == Holding::Kind::kProduct) Include(holding->name);
    }
    for (auto& [entitlement, run] : runs_) {
      const Holding* stored =
          books.Peek<Holding>(Lasting(account, Holding::Kind::kPassQueue, entitlement).id());
      const Digest fingerprint = QueueFingerprint(holdings, books.catalog(), entitlement);
      if (!fingerprint) run = Interval();
      if (stored != nullptr && stored->fingerprint == fingerprint)
        run = {stored->start_time, stored->expire_time};
    }
  }

  // A pass that starts in or after the last run only lengthens it, or begins the next. Its place in the run
  // matters only where a season's end cuts a pass short.
  void Added(const Pass& pass) {
    const v1::Product* product = books_.catalog().FindProduct(pass.product_id);
    if (product == nullptr) return;
    for (const std::string& entitlement : product->entitlements()) {
      std::optional<Interval>& run = runs_.try_emplace(entitlement, Interval()).first->second;
      if (run && (pass.start_time < run->start ||
                  (pass.start_time <= run->end && SeasonEndsAfter(pass.start_time, entitlement))))
        run.reset();
      if (!run) continue;
      const Interval slot = SlotOf(pass, *product, run->end);
      run = {slot.start > run->end ? slot.start : run->start, slot.end};
    }
  }

  // Its queues will be worked out again from all the passes.
  void Include(absl::string_view product_id) {
    const v1::Product* product = books_.catalog().FindProduct(product_id);
    if (product == nullptr || product->kind() != v1::Product::PASS) return;
    for (const std::string& entitlement : product->entitlements()) runs_[entitlement].reset();
  }

  void Save() {
    const std::vector<const Holding*> holdings = LiveHoldings(books_, account_);
    std::vector<Holding> queues;
    for (auto& [entitlement, run] : runs_) {
      if (!run) {
        run = LastRun(books_.Children(query::kPassesOfAccount, account_), books_.catalog(), entitlement);
      }
      Holding& queue = queues.emplace_back(Lasting(account_, Holding::Kind::kPassQueue, entitlement));
      queue.start_time = run->start;
      queue.expire_time = run->end;
      queue.fingerprint = QueueFingerprint(holdings, books_.catalog(), entitlement);
    }
    for (Holding& queue : queues) {
      if (queue.fingerprint) {
        books_.Put(std::move(queue));
      } else {
        books_.Remove(queue);
      }
    }
  }

 private:
  // Whether the account has a pass for the entitlement whose season ends after this time.
  bool SeasonEndsAfter(Instant time, const std::string& entitlement) {
    for (const Holding* holding : LiveHoldings(books_, account_)) {
      const v1::Product* product =
          holding->kind == Holding::Kind::kProduct ? books_.catalog().FindProduct(holding->name) : nullptr;
      if (product != nullptr && product->has_end_time() && EndOf(*product) > time &&
          Gives(*product, entitlement))
        return true;
    }
    return false;
  }

  Books& books_;
  const AccountKey account_;
  // By entitlement. Empty where it has to be worked out again.
  std::map<std::string, std::optional<Interval>> runs_;
};

template <typename Row>
void PutOrRemove(Books& books, Row row, bool put) {
  if (put) {
    books.Put(std::move(row));
  } else if (books.FindChild<Row>(row.id()) != nullptr) {
    books.Remove(row);
  } else {
    books.ReportContradiction(row.account, "it loses a period or a pass that it does not hold");
  }
}

void ChangeAccess(Books& books, const Account& account, const ProductAccess& access, bool add) {
  if (account.erased) return;
  if (access.kind == v1::Product::SUBSCRIPTION) return PutOrRemove(books, PeriodOf(account.key, access), add);
  const int64_t count = add ? 1 : -1;
  const auto count_product = [&] {
    CountProduct(books, account.key, access.product_id, count, access.exchanged ? count : 0);
  };
  if (access.kind == v1::Product::NON_CONSUMABLE) return count_product();

  PassQueues queues(books, account.key);
  const Pass pass = PassOf(account.key, access);
  PutOrRemove(books, pass, add);
  count_product();
  if (add) {
    queues.Added(pass);
  } else {
    queues.Include(pass.product_id);
  }
  queues.Save();
}

}  // namespace

void AddAccess(Books& books, const Account& account, const ProductAccess& access) {
  ChangeAccess(books, account, access, true);
}
void RemoveAccess(Books& books, const Account& account, const ProductAccess& access) {
  ChangeAccess(books, account, access, false);
}

Holding PeriodOf(AccountKey account, const ProductAccess& access) {
  return {account,
          access.until_time,
          access.source,
          Holding::Kind::kPeriod,
          std::string(access.product_id),
          access.start_time,
          access.expire_time};
}

Pass PassOf(AccountKey account, const ProductAccess& access) {
  return {account, access.start_time, access.source, std::string(access.product_id), access.units};
}

std::vector<const Holding*> LiveHoldings(Books& books, AccountKey account) {
  std::vector<const Holding*> holdings = books.Children(query::kRecentHoldings, account);
  std::erase_if(holdings, [&](const Holding* holding) { return holding->until_time <= books.now; });
  return holdings;
}

void MoveHoldings(Books& books, const Account& from, const Account* to) {
  std::optional<PassQueues> queues;
  if (to != nullptr) queues.emplace(books, to->key);
  for (const Pass* held : books.Children(query::kPassesOfAccount, from.key)) {
    Pass pass = *held;
    books.Remove(pass);
    if (to == nullptr) continue;
    pass.account = to->key;
    books.Put(std::move(pass));
  }
  for (const Holding* held : books.Children(query::kHoldingsOfAccount, from.key)) {
    Holding holding = *held;
    books.Remove(holding);
    if (to == nullptr || holding.kind == Holding::Kind::kPassQueue) continue;
    if (holding.kind == Holding::Kind::kProduct) {
      CountProduct(books, to->key, holding.name, holding.count, holding.exchanged);
      queues->Include(holding.name);
    } else {
      holding.account = to->key;
      books.Put(std::move(holding));
    }
  }
  if (queues) queues->Save();
}

}  // namespace entitled::rules
