#include "client/cli/imports/events.h"

#include "client/cli/session.h"
#include "client/cli/stores.h"

namespace entitled::cli {
namespace {

absl::Status ExportEvents(Session& session) {
  ProgressBar progress;
  int64_t count = 0;
  return session.ForEachPage(&Client::ListEvents, [&](const v1::ListEventsResponse& page) {
    progress.Clear();
    for (const v1::StoreEvent& event : page.events()) Session::PrintJson(Json(event));
    count += page.events_size();
    progress.Show(std::nullopt, absl::StrCat(count, " events"));
    return std::cout.good();
  });
}

absl::Status ShowEvent(Session& session) {
  return session.CallAndPrint(&Client::GetEvent, [](const v1::GetEventResponse& response) {
    const v1::StoreEvent& event = response.record().event();
    const size_t payload_bytes = event.raw_payload().size();
    Row row = RowOf(response.record());
    row.insert(
        row.end(),
        {{"Event time", FormatTime(event.event_time())},
         {"Store", StoreName::Of(event).Shown()},
         {"Environment", v1::Environment_Name(event.environment())},
         {"Purchase", event.purchase_id()},
         {"Account", event.account_id()},
         {"Caller", response.record().caller()},
         {"Payload", payload_bytes == 0 ? "" : absl::StrCat(payload_bytes, " bytes, which --json shows")}});
    SayFields(row);
  });
}

absl::Status CheckStored(Session& session) {
  ASSIGN_OR_RETURN(const auto response, session.Call(&Client::CheckEvent));
  session.json() ? Session::PrintJson(Json(response)) : Say(response.known() ? "Stored." : "Not stored.");
  if (!response.known()) session.AnswerNo();
  return absl::OkStatus();
}

}  // namespace

Noun EventsNoun() {
  const std::vector<Parameter> key = {
      StoreParameter(),
      {"APP", "app_id", "The bundle id or package name"},
      {"EVENT", "event_id", "Apple's notificationUUID, Google's messageId or an adapter's own id"}};
  return {"events",
          "Import, export and look up the stores' events",
          {{.verb = "import",
            .help = "Send a file of any size. Safe to run again. Exits with 1 if a line is bad",
            .example = "events.jsonl",
            .parameters = {{"FILE", "file", "JSON Lines, one event a line; - is standard input"}},
            .run = ImportEvents,
            .unattended = true},
           {.verb = "export",
            .help = "Print every event of one environment, as `import` reads them",
            .example = "> events.jsonl",
            .run = ExportEvents,
            .unattended = true},
           {"show", "One event and what it did", "app_store com.example.game 5f3c9a1e", key, ShowEvent},
           {"check", "Whether an event is stored. Exits with 1 if not", "play_store com.example.game 8812",
            key, CheckStored}}};
}

}  // namespace entitled::cli
