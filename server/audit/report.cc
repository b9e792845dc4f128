#include "server/audit/report.h"

#include <set>

#include "absl/time/time.h"
#include "common/limits.h"

namespace entitled::audit {

void Report::Add(absl::string_view what, std::string stored, std::string expected) {
  if (differences_.size() >= limits::kPage) return;
  v1::Difference& difference = *differences_.Add();
  difference.set_account_id(account_id_);
  difference.set_subject(absl::StrCat(subject_, ": ", what));
  difference.set_stored(std::move(stored));
  difference.set_expected(std::move(expected));
}

void Report::CompareSums(const std::map<std::string, int64_t>& stored,
                         const std::map<std::string, int64_t>& expected, absl::string_view what) {
  std::map<std::string, std::pair<int64_t, int64_t>> both;
  for (const auto& [name, sum] : stored) both[name].first = sum;
  for (const auto& [name, sum] : expected) both[name].second = sum;
  for (const auto& [name, sums] : both) Compare(sums.first, sums.second, what, " (", name, ")");
}

std::string Report::Show(Instant time) {
  return time ? absl::FormatTime(absl::FromUnixMicros(time.unix_micros), absl::UTCTimeZone()) : "none";
}

std::string Report::Show(const Facts& facts) {
  const Terms& terms = facts.terms;
  return absl::StrCat(terms.units(), " of ", terms.product_id, " from ", Show(terms.start_time), " to ",
                      Show(terms.expire_time), ", grace ", Show(terms.grace_expire_time),
                      terms.access_only ? ", access only" : "", ", price ", terms.price_micros.value_or(0),
                      " ", terms.price_currency, ", order ", terms.order_id, ", naming ",
                      Show(facts.named_account), ", refunded ", facts.refunded.part, "/",
                      facts.refunded.whole, ", access for ", facts.access_units,
                      facts.revoked ? ", revoked" : "", facts.charged_back ? ", charged back" : "",
                      ", settled ", Show(facts.settled_time));
}

std::string Report::Show(const RefundRequest& request) {
  if (!request.event) return "none";
  return absl::StrCat(v1::RefundRequest::State_Name(request.state), ", of ", Show(request.account), ", from ",
                      Show(request.event_time), ", due ", Show(request.respond_by_time));
}

std::string Report::Show(const Holding& holding) {
  if (!holding.account) return "none";
  return absl::StrCat(holding.name, " from ", Show(holding.start_time), " to ", Show(holding.expire_time),
                      ", until ", Show(holding.until_time));
}

std::string Report::Show(const Pass& pass) {
  return pass.account ? absl::StrCat(pass.units, " of ", pass.product_id, " from ", Show(pass.start_time))
                      : "none";
}

}  // namespace entitled::audit
