#pragma once

#include <functional>
#include <string>
#include <vector>

#include "edge/base/keyed_lock.h"
#include "edge/play/api.h"
#include "edge/play/options.h"
#include "edge/relay/service_link.h"

namespace entitled::edge::play {

// Brings the service up to date with what Google says about a token. Thread-safe.
class Sync {
 public:
  // What to do about a notification whose purchase Google does not know, or knows only in part.
  enum class IfLacking {
    // Commit whatever there is, if only a notice, and be done with the notification.
    kSettle,
    // Commit what can be granted already, but fail and leave the notification's id unspent.
    kCommitAndFail,
    // Commit nothing, and fail.
    kFail,
  };

  // `options` and `api` must outlive it.
  Sync(const PlayOptions& options, Api& api, ServiceLink link)
      : options_(options), api_(api), link_(std::move(link)) {}

  // A notification that is stored already costs no call to Google. Unless told to settle, it fails with
  // NOT_FOUND if Google does not know the purchase, and with ABORTED if details are missing.
  absl::StatusOr<v1::Outcome> Deliver(const Notification& notification, IfLacking if_lacking);

  // Commits the present state of a token, or of an order's token, and returns that token.
  absl::StatusOr<std::string> Refresh(const std::string& package_name, const std::string& id,
                                      Kind likely_kind);

  // The events that the token proves, for the caller to claim.
  absl::StatusOr<Events> ReadReceipt(const std::string& package_name, const std::string& token,
                                     Kind likely_kind);

 private:
  using Work = std::function<absl::StatusOr<v1::Outcome>()>;

  Purchase NewPurchase(const std::string& package_name, const std::string& token,
                       Kind kind = Kind::kUnknown) const;
  absl::StatusOr<v1::Outcome> UnlessKnown(const std::string& key, const std::string& event_id,
                                          Purchase& purchase, const Work& work);
  absl::StatusOr<v1::Outcome> FetchAndCommit(const Notification& notification, IfLacking if_lacking,
                                             Purchase& purchase);
  absl::Status FetchAndCatchUp(Kind likely_kind, Purchase& purchase, const Work& then);
  absl::Status FindTokenOfOrder(const std::string& order_id, Purchase& purchase);
  absl::Status FetchDetails(Purchase& purchase);
  absl::Status CatchUp(Purchase& purchase);
  absl::StatusOr<std::vector<Purchase>> FetchReplacedTokens(const Purchase& purchase);
  absl::Status SetOwedSince(Purchase& purchase, std::vector<Purchase>& chain) const;
  absl::Status CommitReplacedTokens(const Purchase& purchase, const std::vector<Purchase>& chain);
  absl::Status CommitEarlierOrders(const Purchase& purchase);
  absl::Status CommitOnce(Events events, const char* store_type, std::string seed);

  const PlayOptions& options_;
  Api& api_;
  const ServiceLink link_;
  KeyedLock locks_;
};

}  // namespace entitled::edge::play
