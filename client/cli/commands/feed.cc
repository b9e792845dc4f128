#include "client/cli/session.h"

namespace entitled::cli {
namespace {

absl::Status ListFeed(Session& session) {
  RETURN_IF_ERROR(session.ReadLimit());
  ASSIGN_OR_RETURN(auto request, session.Fill<v1::ListChangesRequest>());
  request.set_page_size(limits::kPage);
  while (true) {
    ASSIGN_OR_RETURN(const auto page, session.client().ListChanges(request));
    if (!session.PrintItems(page.changes()) || page.caught_up()) break;
    request.set_cursor(page.next_cursor());
  }
  if (session.printed() == 0 && !session.json()) Say("None.");
  return absl::OkStatus();
}

absl::Status FollowFeed(Session& session) {
  RETURN_IF_ERROR(session.ReadLimit());
  ASSIGN_OR_RETURN(const auto request, session.Fill<v1::WatchChangesRequest>());
  return session.client().WatchChanges(request,
                                       [&](const auto& page) { return session.PrintItems(page.changes()); });
}

}  // namespace

Noun FeedNoun() {
  const Parameter cursor =
      Optional("--cursor", "cursor", "Start after this change, or at `now` (default: the beginning)");
  return {"feed",
          "Every change, in commit order",
          {{"list", "The changes so far", "--limit 100", {cursor, kLimit}, ListFeed},
           {.verb = "follow",
            .help = "The changes so far, then each new one as it commits",
            .example = "--cursor now --json",
            .parameters = {cursor, kLimit},
            .run = FollowFeed,
            .unattended = true}}};
}

}  // namespace entitled::cli
