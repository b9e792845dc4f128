#include "edge/apple/setup.h"

#include <CLI/CLI.hpp>

#include "edge/apple/app_store.h"

namespace entitled::edge {
namespace {

class AppleSetup final : public StoreSetup {
 public:
  CLI::Option* AddFlags(CLI::App& app, CLI::App& backfill) override {
    app.option_defaults()->group("App Store");
    auto* root = app.add_option("--apple-root-ca", options_.root_ca, "Apple Root CA - G3, as DER or PEM")
                     ->type_name("FILE");
    auto* bundle =
        app.add_option("--apple-bundle-id", options_.bundle_ids, "Repeat for each app")->type_name("ID");
    auto* app_id =
        app.add_option("--apple-app-id", options_.app_ids, "Each app's Apple ID, in the same order")
            ->type_name("N");
    auto* key =
        app.add_option("--apple-key", options_.key,
                       "An In-App Purchase key (.p8), to answer refund requests and recover what was missed")
            ->type_name("FILE");
    auto* key_id = app.add_option("--apple-key-id", options_.key_id, "That key's id")->type_name("ID");
    auto* issuer =
        app.add_option("--apple-issuer-id", options_.issuer_id, "That key's issuer id")->type_name("ID");
    AddUrlFlag(app, "--apple-api-url", options_.api_url, "The App Store Server API");
    AddUrlFlag(app, "--apple-sandbox-api-url", options_.sandbox_api_url, "Its sandbox");
    AddUrlFlag(app, "--apple-ocsp-url", options_.ocsp_url,
               "In place of the responder that a certificate names");
    app.add_flag("--apple-keep-signed-payload", options_.keep_signed_payload,
                 "Store each payload with its certificates, at over ten times the size");
    root->needs(bundle, app_id);
    for (CLI::Option* option : {bundle, app_id, key}) option->needs(root);
    key->needs(key_id, issuer);
    for (CLI::Option* option : {key_id, issuer}) option->needs(key);

    const auto set_environment = [this](const std::string& value) {
      options_.history_environment = value == "sandbox" ? v1::SANDBOX : v1::PRODUCTION;
    };
    backfill
        .add_option_function<std::string>("--apple-environment", set_environment,
                                          "Read only this one of Apple's histories")
        ->transform(CLI::IsMember({"production", "sandbox"}, CLI::ignore_case));
    return root;
  }

  absl::Status CheckWebhookFlags() const override { return absl::OkStatus(); }

  int receipt_field() const override { return v1::SubmitReceiptRequest::kAppleSignedTransactionFieldNumber; }

  absl::StatusOr<std::unique_ptr<Storefront>> Open(const StoreContext& context) const override {
    AppleOptions options = options_;
    options.sample_content_provided = context.sample_content_provided;
    return OpenAppStore(options, context.LinkFor(kAppleLabel), context.http);
  }

 private:
  AppleOptions options_;
};

}  // namespace

std::unique_ptr<StoreSetup> NewAppleSetup() { return std::make_unique<AppleSetup>(); }

}  // namespace entitled::edge
