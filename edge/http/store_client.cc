#include "edge/http/store_client.h"

#include <curl/curl.h>

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/time/clock.h"
#include "edge/base/errors.h"
#include "edge/base/metrics.h"

namespace entitled::edge {
namespace {

constexpr size_t kMaxReplyBytes = size_t{16} << 20;
constexpr absl::string_view kRetryTimePayload = "entitled.edge/retry_time";

size_t AppendToBody(char* data, size_t /*one*/, size_t size, void* body) {
  std::string& text = *static_cast<std::string*>(body);
  if (text.size() + size > kMaxReplyBytes) return 0;
  text.append(data, size);
  return size;
}

std::string ReplyHeader(CURL* curl, const char* name) {
  curl_header* header = nullptr;
  return curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK ? header->value : "";
}

CURLcode Transfer(CURL* curl, const StoreCall& call, StoreReply& reply) {
  curl_slist* headers = curl_slist_append(nullptr, "Expect:");
  const absl::Cleanup free_headers = [&] { curl_slist_free_all(headers); };
  curl_easy_reset(curl);
  if (absl::string_view(call.method) != "GET") {
    headers = curl_slist_append(headers, absl::StrCat("Content-Type: ", call.content_type).c_str());
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, call.method);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call.body.data());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(call.body.size()));
  }
  if (!call.bearer.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, call.bearer.c_str());
  }
  curl_easy_setopt(curl, CURLOPT_URL, call.url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  // A purchase token of ".." must stay a token.
  curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(absl::ToInt64Milliseconds(call.timeout)));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, AppendToBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply.body);
  const CURLcode code = curl_easy_perform(curl);
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
  reply.cache_control = ReplyHeader(curl, "Cache-Control");
  return code;
}

absl::Status Throttled(const StoreCall& call, absl::Time until) {
  absl::Status status =
      StoreUnavailable(call.name, " is throttled for ",
                       absl::FormatDuration(absl::Ceil(until - absl::Now(), absl::Seconds(1))));
  status.SetPayload(kRetryTimePayload, absl::Cord(absl::StrCat(absl::ToUnixMillis(until) + 1)));
  return status;
}

}  // namespace

StoreClient::StoreClient() { curl_global_init(CURL_GLOBAL_DEFAULT); }

absl::StatusOr<StoreReply> StoreClient::Send(const StoreCall& call) {
  const std::string quota = absl::StrCat(call.name, " ", call.quota_owner);
  Handle curl;
  {
    const std::lock_guard lock(mutex_);
    if (const auto held = held_until_.find(quota); held != held_until_.end() && absl::Now() < held->second) {
      return Throttled(call, held->second);
    }
    if (idle_handles_.empty()) idle_handles_.emplace_back(curl_easy_init(), curl_easy_cleanup);
    curl = std::move(idle_handles_.back());
    idle_handles_.pop_back();
  }
  StoreReply reply;
  const CURLcode code = Transfer(curl.get(), call, reply);
  const std::string retry_after = ReplyHeader(curl.get(), "Retry-After");

  const std::lock_guard lock(mutex_);
  idle_handles_.push_back(std::move(curl));
  if (code != CURLE_OK) {
    metrics::CountStoreCall(call.name, "failed");
    return StoreUnavailable(call.name, ": ", curl_easy_strerror(code));
  }
  if (reply.ok() || reply.status == 400 || reply.status == 404 || reply.status == 410) {
    metrics::CountStoreCall(call.name, reply.ok() ? "ok" : "refused");
    return reply;
  }
  if (reply.status == 429 || !retry_after.empty()) {
    metrics::CountStoreCall(call.name, "throttled");
    return Throttled(call, held_until_[quota] = ParseRetryAfter(retry_after, absl::Now()));
  }
  metrics::CountStoreCall(call.name, "failed");
  if (reply.status == 401) {
    return Error(absl::StatusCode::kFailedPrecondition, "STORE_CREDENTIALS", call.name,
                 " answered 401: check the key and its ids");
  }
  if (reply.status == 403) {
    return Error(absl::StatusCode::kUnavailable, "STORE_FORBIDDEN", call.name,
                 " answered 403: check the account's permissions and quota");
  }
  return StoreUnavailable(call.name, " answered ", reply.status);
}

absl::Time RetryTime(const absl::Status& status) {
  const auto payload = status.GetPayload(kRetryTimePayload);
  int64_t milliseconds = 0;
  return payload && absl::SimpleAtoi(std::string(*payload), &milliseconds)
             ? absl::FromUnixMillis(milliseconds)
             : absl::InfinitePast();
}

absl::Time ParseRetryAfter(const std::string& value, absl::Time now) {
  constexpr int64_t kLeastUnixMilliseconds = 1'000'000'000'000;
  absl::Time time = now + absl::Seconds(1);
  if (int64_t number = 0; absl::SimpleAtoi(value, &number)) {
    time = number >= kLeastUnixMilliseconds ? absl::FromUnixMillis(number) : now + absl::Seconds(number);
  } else if (const time_t date = curl_getdate(value.c_str(), nullptr); date > 0) {
    time = absl::FromTimeT(date);
  }
  // No quota of a store lasts longer than a day.
  return std::clamp(time, now, now + absl::Hours(24));
}

std::string UrlEscape(absl::string_view text) {
  // A length of zero would mean "up to the NUL".
  if (text.empty()) return "";
  const std::unique_ptr<char, decltype(&curl_free)> escaped(
      curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
  return escaped.get();
}

}  // namespace entitled::edge
