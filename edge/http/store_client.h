#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace entitled::edge {

struct StoreCall {
  // For metrics and errors, such as "apple_history".
  const char* name = "";
  // Whose quota the call counts against, such as an app.
  std::string quota_owner;
  const char* method = "GET";
  std::string url;
  std::string bearer;
  const char* content_type = "application/json";
  std::string body;
  absl::Duration timeout = absl::Seconds(10);
};

struct StoreReply {
  long status = 0;
  std::string body;
  std::string cache_control;

  bool ok() const { return status / 100 == 2; }
};

// Makes every call to the stores' servers, over connections that it keeps open. Thread-safe.
class StoreClient {
 public:
  StoreClient();

  // Returns only a reply that settles the matter: 2xx, 400, 404 or 410. A 401 is FAILED_PRECONDITION, and
  // anything else UNAVAILABLE. After a Retry-After, calls of that name and owner fail unsent until it passes.
  absl::StatusOr<StoreReply> Send(const StoreCall& call);

 private:
  using Handle = std::shared_ptr<void>;

  std::mutex mutex_;
  std::vector<Handle> idle_handles_;
  std::map<std::string, absl::Time> held_until_;
};

// When the store said to come back, for an error from Send. Otherwise in the past.
absl::Time RetryTime(const absl::Status& status);

// Reads Retry-After as seconds, an HTTP date, or the Unix milliseconds that Apple sends.
absl::Time ParseRetryAfter(const std::string& value, absl::Time now);

// Makes text safe as one path segment or query value.
std::string UrlEscape(absl::string_view text);

}  // namespace entitled::edge
