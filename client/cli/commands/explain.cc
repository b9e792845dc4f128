// Answers "why does this player have this balance, and why no access?"

#include <algorithm>
#include <set>
#include <tuple>

#include "client/cli/access_reasons.h"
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
  std::string last_commit;
  for (const v1::Entry& entry : entries) {
    // Expiries have no cause, so only their times tell them apart.
    const std::string commit = entry.cause().SerializeAsString() + entry.create_time().SerializeAsString();
    if (std::exchange(last_commit, commit) != commit || timeline.empty()) {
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
    const std::string source = lot == lots.end() ? " paid" : " from " + lot->second;
    draws.push_back(absl::StrCat(draw.amount(), draw.paid() ? source : " free"));
  }
  return draws.empty() ? "" : "drew " + absl::StrJoin(draws, " and ");
}

void SayTimeline(const std::vector<Moment>& timeline, const std::vector<v1::Transaction>& owned) {
  std::map<std::string, std::string> lots;
  for (const v1::Transaction& transaction : owned)
    lots[transaction.lot_id()] =
        JoinParts({transaction.store_name(), "transaction", transaction.transaction_id()}, " ");
  Say("Timeline");
  if (timeline.empty()) Say("None.");
  Table table;
  for (const Moment& moment : timeline) {
    // The first line of a moment says when and why. Each further entry has a line below it.
    std::string time = FormatTime(ToProto(moment.time));
    std::string event = moment.record ? v1::StoreEvent::Type_Name(moment.record->event().type()) : "";
    std::string details = DetailsOf(moment);
    const auto add = [&](std::string what, std::string posted, std::string balance, const std::string& more) {
      table.Add({{"Time", std::exchange(time, "")},
                 {"What", event.empty() ? std::move(what) : std::exchange(event, "")},
                 {"Posted", std::move(posted)},
                 {"Balance", std::move(balance)},
                 {"Details", JoinParts({std::exchange(details, ""), more})}});
    };
    if (moment.entries.empty()) add("", "nothing", "", "");
    for (const v1::Entry& entry : moment.entries) {
      add(v1::Entry::Kind_Name(entry.kind()), Describe(entry), absl::StrCat(entry.balance_after()),
          JoinParts({OtherPartyOf(entry), DrawsOf(entry, lots)}));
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
  ASSIGN_OR_RETURN(const auto access, ExplainAccess(session, owned));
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
  SayFields({{"Note", Describe(account)}, {"Frozen", FreezeOf(account)}});
  SayTimeline(timeline, owned);
  if (!parked.empty()) SaySection("Parked", parked);
  SaySection("Balances", held.balances());
  if (!account.reservations().empty()) SaySection("Reservations", account.reservations());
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
