#pragma once

#include <string>

#include "edge/play/options.h"
#include "edge/play/sync.h"

namespace entitled::edge::play {

// Decides what becomes of an authentic push. Every push that is refused makes Pub/Sub slow down the whole
// subscription, so only what a retry will soon mend is refused. The rest is stored. Thread-safe.
class Pushes {
 public:
  // `options` and `sync` must outlive it.
  Pushes(const PlayOptions& options, Sync& sync, ServiceLink link)
      : options_(options), sync_(sync), link_(std::move(link)) {}

  absl::StatusOr<v1::Outcome> Take(absl::string_view body);

  // Tries a stored push again. It is refused only if it can never be used.
  absl::Status Replay(absl::string_view body);

 private:
  // Stores the push as a notice. The message's own id stays unspent.
  absl::StatusOr<v1::Outcome> Keep(absl::string_view body, const std::string& app_id, const std::string& id,
                                   const absl::Status& problem, bool replay_later) const;

  const PlayOptions& options_;
  Sync& sync_;
  const ServiceLink link_;
};

}  // namespace entitled::edge::play
