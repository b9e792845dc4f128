#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/client.h"
#include "edge/http/store_client.h"
#include "edge/relay/service_link.h"
#include "edge/relay/storefront.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace entitled::edge {

// What the edge gives every store. `http` outlives the storefronts.
struct StoreContext {
  Client client;
  StoreClient& http;
  bool sample_content_provided = false;
  // From this time on, the operator says, no other system delivered anything.
  absl::Time undelivered_since = absl::InfiniteFuture();

  ServiceLink LinkFor(const char* label) const { return {client, label, undelivered_since}; }
};

// A store's flags, and the way from them to its Storefront. edge/stores.cc lists one for each store.
class StoreSetup {
 public:
  virtual ~StoreSetup() = default;

  // Adds the store's flags to the program and to its backfill command. Returns the flag that turns the store
  // on.
  virtual CLI::Option* AddFlags(CLI::App& app, CLI::App& backfill) = 0;

  // Fails if the flags, which are enough for a backfill, are not enough to take webhooks.
  virtual absl::Status CheckWebhookFlags() const = 0;

  // The number of the field of SubmitReceiptRequest that holds this store's receipts.
  virtual int receipt_field() const = 0;

  virtual absl::StatusOr<std::unique_ptr<Storefront>> Open(const StoreContext& context) const = 0;
};

// Adds a flag for one of a store's URLs.
CLI::Option* AddUrlFlag(CLI::App& app, const std::string& name, std::string& url, const std::string& help);

}  // namespace entitled::edge
