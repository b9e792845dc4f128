#include "client/cli/imports/events.h"

#include <future>

#include "client/cli/event_reader.h"

namespace entitled::cli {
namespace {

// Consecutive lines of the file.
struct Batch {
  v1::BatchIngestEventsRequest request;
  // Each line's number, and its fault. Those without one are in the request, in the same order.
  std::vector<std::pair<int64_t, absl::Status>> lines;
};

absl::StatusOr<Batch> ReadBatch(EventReader& reader) {
  constexpr size_t kLines = limits::kBatch / 2;
  constexpr size_t kBytes = limits::kMessageBytes / 4;
  Batch batch;
  for (size_t bytes = 0; batch.lines.size() < kLines && bytes < kBytes;) {
    ASSIGN_OR_RETURN(std::optional<EventReader::Line> line, reader.Next());
    if (!line) break;
    batch.lines.emplace_back(line->number, line->event.status());
    if (!line->event.ok()) continue;
    bytes += line->event->ByteSizeLong();
    *batch.request.add_events() = *std::move(line->event);
  }
  return batch;
}

class Importer {
 public:
  explicit Importer(Session& session) : session_(session) {}

  absl::Status Run(EventReader& reader) {
    ASSIGN_OR_RETURN(Batch batch, ReadBatch(reader));
    ProgressBar progress;
    while (!batch.lines.empty()) {
      const std::optional<double> fraction = reader.fraction();
      // The next batch is parsed while the service works on this one.
      auto sent = std::async(std::launch::async, [&] { return Send(batch, progress); });
      absl::StatusOr<Batch> next = ReadBatch(reader);
      RETURN_IF_ERROR(sent.get());
      progress.Show(fraction, absl::StrCat(last_line_, " lines"));
      ASSIGN_OR_RETURN(batch, std::move(next));
    }
    return absl::OkStatus();
  }

  void PrintTotals() {
    const auto count = [&](v1::Outcome outcome) { return absl::StrCat(outcomes_[outcome]); };
    if (session_.json()) {
      Session::PrintJson(JsonObject({{"applied", count(v1::APPLIED)},
                                     {"duplicate", count(v1::DUPLICATE)},
                                     {"parked", count(v1::PARKED)},
                                     {"rejected", count(v1::REJECTED)}}));
    } else {
      Say(count(v1::APPLIED), " applied, ", count(v1::DUPLICATE), " duplicate, ", count(v1::PARKED),
          " parked, ", count(v1::REJECTED), " rejected");
    }
    if (outcomes_[v1::REJECTED] > 0) session_.AnswerNo();
  }

  int64_t last_line() const { return last_line_; }

 private:
  absl::Status Send(const Batch& batch, ProgressBar& progress) {
    v1::BatchIngestEventsResponse response;
    if (!batch.request.events().empty()) {
      RETURN_IF_ERROR(session_.client().connection().Call(batch.request, response));
    }
    if (response.results_size() != batch.request.events_size()) {
      return absl::InternalError("the service did not answer for every event");
    }
    auto result = response.results().begin();
    for (const auto& [number, fault] : batch.lines) {
      const v1::Outcome outcome = fault.ok() ? result->outcome() : v1::REJECTED;
      ++outcomes_[outcome];
      if (outcome == v1::REJECTED) {
        progress.Clear();
        Remark("line ", number, ": ", fault.ok() ? result->reason() : fault.message());
      }
      if (fault.ok()) ++result;
      last_line_ = number;
    }
    return absl::OkStatus();
  }

  Session& session_;
  std::map<v1::Outcome, int64_t> outcomes_;
  int64_t last_line_ = 0;
};

}  // namespace

absl::Status ImportEvents(Session& session) {
  ASSIGN_OR_RETURN(EventReader reader, EventReader::Open(session.Text("file"), session.environment()));
  Importer importer(session);
  absl::Status status = importer.Run(reader);
  if (status.ok() || importer.last_line() > 0) importer.PrintTotals();
  if (!status.ok() && importer.last_line() > 0) {
    Remark("Stopped after line ", importer.last_line(), ". Importing the whole file again is harmless.");
  }
  return status;
}

}  // namespace entitled::cli
