// Answers "why does this player have this balance, and why no access?"

#include <algorithm>
#include <set>
#include <tuple>

#include "absl/time/clock.h"
#include "client/cli/session.h"
#include "client/cli/stores.h"
#include "common/proto_time.h"

namespace entitled::cli {
namespace {

// One point on the timeline: an event or a request, with what it posted to this account.
struct Moment {
  absl::Time time;
  // Orders the moments of one commit: the number of the account's latest entry so far.
  int64_t number = 0;
  std::optional<v1::EventRecord> record;
  std::vector<v1::Entry> entries;
};

template <typename EventOrCause>
auto EventKeyOf(const EventOrCause& source) {
  return std::tuple(StoreName::Of(source), source.app_id(), source.event_id());
}

// The events of every purchase that the account owns, or once drew currency from.
absl::StatusOr<std::vector<v1::EventRecord>> FetchEvents(Session& session,
                                                         const std::vector<v1::Transaction>& owned,
                                                         const std::vector<v1::Entry>& entries) {
  std::set<std::pair<StoreName, std::string>> purchases;
  for (const auto& each : owned) purchases.emplace(StoreName::Of(each), each.purchase_id());
  for (const v1::Entry& entry : entries) {
    const v1::TransactionRef& source = entry.transaction();
    if (!source.purchase_id().empty()) purchases.emplace(StoreName::Of(source), source.purchase_id());
  }

  std::vector<v1::EventRecord> records;
  const auto keep = [&](const v1::GetPurchaseResponse& page) {
    for (v1::EventRecord record : page.events()) {
      record.mutable_event()->clear_raw_payload();
      // Its entries may be another owner's. BuildTimeline matches this account's own entries to the event.
      record.clear_entries();
      records.push_back(std::move(record));
    }
    return true;
  };
  for (const auto& [store, purchase_id] : purchases) {
    v1::GetPurchaseRequest request;
    store.CopyTo(request);
    request.set_purchase_id(purchase_id);
    RETURN_IF_ERROR(session.ForEachPage(&Client::GetPurchase, keep, request));
  }
  return records;
}

std::vector<Moment> BuildTimeline(const std::vector<v1::Entry>& entries,
                                  std::vector<v1::EventRecord> records) {
  std::vector<Moment> timeline;
  std::map<decltype(EventKeyOf(v1::Cause())), size_t> moment_of_event;
  std::string cause;
  for (const v1::Entry& entry : entries) {
    if (std::exchange(cause, entry.cause().SerializeAsString()) != cause || timeline.empty()) {
      // A later entry can have an earlier time. The balances follow the entries' order, so that order wins.
      const absl::Time earliest = timeline.empty() ? absl::InfinitePast() : timeline.back().time;
      moment_of_event.emplace(EventKeyOf(entry.cause()), timeline.size());
      timeline.push_back({std::max(FromProto(entry.create_time()), earliest), entry.number()});
    }
    timeline.back().entries.push_back(entry);
  }
  std::stable_sort(records.begin(), records.end(), [](const auto& a, const auto& b) {
    return std::pair(FromProto(a.receive_time()), FromProto(a.event().event_time())) <
           std::pair(FromProto(b.receive_time()), FromProto(b.event().event_time()));
  });
  int64_t number = 0;
  for (v1::EventRecord& record : records) {
    if (const auto found = moment_of_event.find(EventKeyOf(record.event())); found != moment_of_event.end()) {
      number = timeline[found->second].number;
      timeline[found->second].record = std::move(record);
    } else {
      const absl::Time time = FromProto(record.receive_time());
      timeline.push_back({time, number, std::move(record)});
    }
  }
  std::stable_sort(timeline.begin(), timeline.end(), [](const Moment& a, const Moment& b) {
    return std::tie(a.time, a.number) < std::tie(b.time, b.number);
  });
  return timeline;
}

// How a transaction came to give no access.
std::string FateOf(const v1::Transaction& transaction, const std::string& account_id) {
  if (transaction.waits_for() != v1::Transaction::WAIT_UNSPECIFIED) return "is " + Describe(transaction);
  const std::string& holder = transaction.handed_to_account_id();
  if (!holder.empty() && holder != account_id) return "was handed over to " + holder;
  if (transaction.access_refunded()) return "was refunded";
  if (transaction.revoked()) return "was revoked";
  if (FromProto(transaction.start_time()) > absl::Now())
    return "starts at " + FormatTime(transaction.start_time());
  if (transaction.has_cut_time()) return "was replaced at " + FormatTime(transaction.cut_time());
  if (transaction.suspension() == v1::StoreEvent::ON_HOLD) return "is on hold, as its renewal failed";
  if (transaction.suspension() == v1::StoreEvent::PAUSED) return "is paused";
  if (transaction.has_rental_end_time())
    return "was rented until " + FormatTime(transaction.rental_end_time());
  return transaction.has_expire_time() ? "expired at " + FormatTime(transaction.expire_time())
                                       : "has run out";
}

// The id of the catalog's product, by each id that a store may use for it.
using ProductIds = std::map<std::string, std::string>;

// Empty if the catalog lacks it.
std::string CatalogIdOf(const v1::Transaction& transaction, const ProductIds& ids) {
  auto found = ids.find(JoinParts({transaction.product_id(), transaction.plan_id()}, ":"));
  if (found == ids.end()) found = ids.find(transaction.product_id());
  return found == ids.end() ? "" : found->second;
}

// `products` are those that give the entitlement.
std::string WhyInactive(const std::string& account_id, const std::set<std::string>& products,
                        const std::vector<v1::Transaction>& owned, const ProductIds& ids) {
  const auto latest = std::find_if(owned.rbegin(), owned.rend(), [&](const auto& each) {
    return products.contains(CatalogIdOf(each, ids));
  });
  if (latest == owned.rend())
    return "no purchase of " + absl::StrJoin(products, " or ") + ", and no promotion now";
  return absl::StrCat("the latest purchase, ", CatalogIdOf(*latest, ids), ", ", FateOf(*latest, account_id),
                      " (transaction ", latest->transaction_id(), ")");
}

// Every entitlement of the catalog, since the question is usually about one that the player lacks.
absl::StatusOr<std::vector<v1::Access>> FetchAccess(Session& session,
                                                    const std::vector<v1::Transaction>& owned) {
  ASSIGN_OR_RETURN(const auto current, session.Call(&Client::GetCatalog));
  std::map<std::string, std::set<std::string>> products_by_entitlement;
  ProductIds ids;
  for (const v1::Product& product : current.catalog().products()) {
    ids[product.id()] = product.id();
    for (const std::string& store_id : product.store_ids()) ids[store_id] = product.id();
    for (const std::string& name : product.entitlements()) products_by_entitlement[name].insert(product.id());
  }
  std::vector<v1::Access> access;
  for (const auto& [name, products] : products_by_entitlement) {
    v1::CheckEntitlementRequest request;
    request.set_entitlement(name);
    ASSIGN_OR_RETURN(const auto answer, session.Call(&Client::CheckEntitlement, request));
    access.push_back(AccessOf(name, answer));
    // The service's quick check does not look back over the account's history, which we have at hand.
    if (answer.state() == v1::Access::INACTIVE) {
      access.back().set_reason(WhyInactive(session.Text("account_id"), products, owned, ids));
    }
  }
  return access;
}

std::string TimelineJson(const std::vector<Moment>& timeline) {
  const auto append = [](std::string* out, const Moment& moment) {
    out->append(JsonObject({{"time", Json(ToProto(moment.time))},
                            {"event", moment.record ? Json(*moment.record) : "null"},
                            {"entries", JsonArray(moment.entries)}}));
  };
  return absl::StrCat("[", absl::StrJoin(timeline, ",", append), "]");
}

std::string DetailsOf(const Moment& moment) {
  if (!moment.record) {
    const v1::Entry& first = moment.entries.front();
    return JoinParts({first.transaction().product_id(), Describe(first.cause())});
  }
  const v1::StoreEvent& event = moment.record->event();
  return JoinParts({moment.record->outcome() == v1::PARKED ? "parked on arrival" : "", Describe(event),
                    absl::StrCat("event ", event.event_id(), " of ", FormatTime(event.event_time()))});
}

std::string DrawsOf(const v1::Entry& entry, const std::map<std::string, std::string>& lots) {
  constexpr size_t kMostShown = 20;
  std::vector<std::string> draws;
  for (const v1::Entry::Draw& draw : entry.draws()) {
    if (draws.size() == kMostShown) {
      draws.push_back(absl::StrCat("on more lots, ", entry.draw_count(),
                                   " in all (`account draws` lists them, as entry ", entry.number(), ")"));
      break;
    }
    const auto lot = lots.find(draw.lot_id());
    const std::string source = lot == lots.end() ? " paid" : " from transaction " + lot->second;
    draws.push_back(absl::StrCat(draw.amount(), draw.paid() ? source : " free"));
  }
  return draws.empty() ? "" : "drew " + absl::StrJoin(draws, " and ");
}

void SayTimeline(const std::vector<Moment>& timeline, const std::vector<v1::Transaction>& owned) {
  std::map<std::string, std::string> lots;
  for (const v1::Transaction& transaction : owned) lots[transaction.lot_id()] = transaction.transaction_id();
  Say("Timeline");
  if (timeline.empty()) Say("None.");
  Table table;
  for (const Moment& moment : timeline) {
    // The first line of a moment says when and why. Each further entry has a line below it.
    std::string time = FormatTime(ToProto(moment.time));
    std::string event = moment.record ? v1::StoreEvent::Type_Name(moment.record->event().type()) : "";
    std::string details = DetailsOf(moment);
    const auto add = [&](std::string what, std::string posted, std::string balance,
                         const std::string& draws) {
      table.Add({{"Time", std::exchange(time, "")},
                 {"What", event.empty() ? std::move(what) : std::exchange(event, "")},
                 {"Posted", std::move(posted)},
                 {"Balance", std::move(balance)},
                 {"Details", JoinParts({std::exchange(details, ""), draws})}});
    };
    if (moment.entries.empty()) add("", "nothing", "", "");
    for (const v1::Entry& entry : moment.entries) {
      add(v1::Entry::Kind_Name(entry.kind()), Describe(entry), absl::StrCat(entry.balance_after()),
          DrawsOf(entry, lots));
    }
  }
}

absl::Status Explain(Session& session) {
  ASSIGN_OR_RETURN(const auto account, session.Call(&Client::GetAccount));
  ASSIGN_OR_RETURN(const auto owned,
                   session.Collect(&Client::ListPurchases, &v1::ListPurchasesResponse::transactions));
  ASSIGN_OR_RETURN(const auto entries,
                   session.Collect(&Client::ListEntries, &v1::ListEntriesResponse::entries));
  ASSIGN_OR_RETURN(const auto held, session.Call(&Client::GetBalances));
  ASSIGN_OR_RETURN(auto records, FetchEvents(session, owned, entries));
  ASSIGN_OR_RETURN(const auto access, FetchAccess(session, owned));
  ASSIGN_OR_RETURN(const auto subscriptions, session.Collect(&Client::ListSubscriptions,
                                                             &v1::ListSubscriptionsResponse::subscriptions));
  const std::vector<Moment> timeline = BuildTimeline(entries, std::move(records));
  std::vector<v1::Transaction> parked = owned;
  std::erase_if(parked,
                [](const auto& each) { return each.waits_for() == v1::Transaction::WAIT_UNSPECIFIED; });

  if (session.json()) {
    Session::PrintJson(JsonObject({{"account", Json(account)},
                                   {"timeline", TimelineJson(timeline)},
                                   {"parked", JsonArray(parked)},
                                   {"balances", JsonArray(held.balances())},
                                   {"access", JsonArray(access)},
                                   {"subscriptions", JsonArray(subscriptions)}}));
    return absl::OkStatus();
  }
  SayFields({{"Note", Describe(account)}});
  SayTimeline(timeline, owned);
  if (!parked.empty()) SaySection("Parked", parked);
  SaySection("Balances", held.balances());
  SaySection("Access", access);
  if (!subscriptions.empty()) SaySection("Subscriptions", subscriptions);
  return absl::OkStatus();
}

}  // namespace

Command ExplainCommand() {
  return {"explain",
          "Why a player has this balance and this access: one timeline of events and spends",
          "alice",
          {kAccount},
          Explain};
}

}  // namespace entitled::cli
