#include "edge/play/setup.h"

#include <CLI/CLI.hpp>

#include "edge/play/play_store.h"

namespace entitled::edge {
namespace {

class PlaySetup final : public StoreSetup {
 public:
  CLI::Option* AddFlags(CLI::App& app, CLI::App& /*backfill*/) override {
    app.option_defaults()->group("Google Play");
    auto* package =
        app.add_option("--google-package", options_.packages, "Repeat for each app")->type_name("NAME");
    auto* credentials = app.add_option("--google-credentials", options_.credentials,
                                       "The JSON key of a service account for the Play Developer API")
                            ->type_name("FILE");
    auto* audience = app.add_option("--google-push-audience", options_.push_audience,
                                    "The push subscription's audience, by default its endpoint URL");
    auto* account = app.add_option("--google-push-account", options_.push_account,
                                   "The push subscription's service account")
                        ->type_name("EMAIL");
    AddUrlFlag(app, "--google-api-url", options_.api_url, "The Play Developer API");
    AddUrlFlag(app, "--google-keys-url", options_.keys_url, "The keys that sign push tokens");
    AddUrlFlag(app, "--google-token-url", options_.token_url, "In place of the credentials' token_uri");
    auto* consume =
        app.add_flag("--google-consume", options_.consume,
                     "Consume consumables and passes once they are granted, so that the app need not");
    package->needs(credentials);
    for (CLI::Option* option : {credentials, audience, account, consume}) option->needs(package);
    return package;
  }

  absl::Status CheckWebhookFlags() const override {
    if (!options_.push_audience.empty() && !options_.push_account.empty()) return absl::OkStatus();
    return absl::InvalidArgumentError(
        "--google-package needs --google-push-audience and --google-push-account");
  }

  int receipt_field() const override { return v1::SubmitReceiptRequest::kPlayReceiptFieldNumber; }

  absl::StatusOr<std::unique_ptr<Storefront>> Open(const StoreContext& context) const override {
    PlayOptions options = options_;
    options.sample_content_provided = context.sample_content_provided;
    return OpenPlayStore(options, context.LinkFor(kPlayLabel), context.http);
  }

 private:
  PlayOptions options_;
};

}  // namespace

std::unique_ptr<StoreSetup> NewPlaySetup() { return std::make_unique<PlaySetup>(); }

}  // namespace entitled::edge
