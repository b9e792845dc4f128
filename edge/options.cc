#include "edge/options.h"

#include <CLI/CLI.hpp>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "common/tls_flags.h"

namespace entitled::edge {
namespace {

CLI::Option* AddUrl(CLI::App& app, const std::string& name, std::string& url, const std::string& help) {
  const auto tidy = [](const std::string& value) {
    if (!absl::StartsWith(value, "https://") && !absl::StartsWith(value, "http://")) {
      throw CLI::ValidationError("give a URL that starts with https:// or http://");
    }
    return std::string(absl::StripSuffix(value, "/"));
  };
  return app.add_option(name, url, help)->type_name("URL")->transform(tidy)->capture_default_str();
}

void AddDuration(CLI::App& app, const std::string& name, absl::Duration& duration, const std::string& help) {
  const auto parse = [name, &duration](const std::string& value) {
    if (!absl::ParseDuration(value, &duration) || duration < absl::ZeroDuration()) {
      throw CLI::ValidationError(name, "give a duration such as 90s, 30m or 72h");
    }
  };
  app.add_option_function<std::string>(name, parse, help)
      ->type_name("DURATION")
      ->default_str(absl::FormatDuration(duration));
}

absl::Time ParseSince(const std::string& value) {
  const absl::Time now = absl::Now();
  absl::Time time = absl::InfiniteFuture();
  if (absl::Duration ago; absl::ParseDuration(value, &ago)) {
    time = now - ago;
  } else if (!absl::ParseTime(absl::RFC3339_full, value, &time, nullptr)) {
    absl::ParseTime("%Y-%m-%d", value, &time, nullptr);
  }
  if (time >= now) {
    throw CLI::ValidationError("--since", "give a past time such as 2027-01-31, 2027-01-31T08:00:00Z or 48h");
  }
  return time;
}

void AddAppleFlags(CLI::App& app, AppleOptions& apple) {
  app.option_defaults()->group("App Store");
  auto* root = app.add_option("--apple-root-ca", apple.root_ca, "Apple Root CA - G3, as DER or PEM")
                   ->type_name("FILE");
  auto* bundle =
      app.add_option("--apple-bundle-id", apple.bundle_ids, "Repeat for each app")->type_name("ID");
  auto* app_id = app.add_option("--apple-app-id", apple.app_ids, "Each app's Apple ID, in the same order")
                     ->type_name("N");
  auto* key = app.add_option("--apple-key", apple.key,
                             "An In-App Purchase key (.p8), to answer refund requests and read the history")
                  ->type_name("FILE");
  auto* key_id = app.add_option("--apple-key-id", apple.key_id, "That key's id")->type_name("ID");
  auto* issuer =
      app.add_option("--apple-issuer-id", apple.issuer_id, "That key's issuer id")->type_name("ID");
  AddUrl(app, "--apple-api-url", apple.api_url, "The App Store Server API");
  AddUrl(app, "--apple-sandbox-api-url", apple.sandbox_api_url, "Its sandbox");
  AddUrl(app, "--apple-ocsp-url", apple.ocsp_url, "In place of the responder that a certificate names");
  app.add_flag("--apple-keep-signed-payload", apple.keep_signed_payload,
               "Store each payload with its certificates, at over ten times the size");
  root->needs(bundle, app_id);
  for (CLI::Option* option : {bundle, app_id, key}) option->needs(root);
  key->needs(key_id, issuer);
  for (CLI::Option* option : {key_id, issuer}) option->needs(key);
}

void AddPlayFlags(CLI::App& app, PlayOptions& play) {
  app.option_defaults()->group("Google Play");
  auto* package = app.add_option("--google-package", play.packages, "Repeat for each app")->type_name("NAME");
  auto* credentials = app.add_option("--google-credentials", play.credentials,
                                     "The JSON key of a service account for the Play Developer API")
                          ->type_name("FILE");
  auto* audience = app.add_option("--google-push-audience", play.push_audience,
                                  "The push subscription's audience, by default its endpoint URL");
  auto* account =
      app.add_option("--google-push-account", play.push_account, "The push subscription's service account")
          ->type_name("EMAIL");
  AddUrl(app, "--google-api-url", play.api_url, "The Play Developer API");
  AddUrl(app, "--google-keys-url", play.keys_url, "The keys that sign push tokens");
  AddUrl(app, "--google-token-url", play.token_url, "In place of the credentials' token_uri");
  package->needs(credentials);
  for (CLI::Option* option : {credentials, audience, account}) option->needs(package);
}

void AddServingFlags(CLI::App& app, Options& options) {
  WebhookServerOptions& webhooks = options.webhooks;
  app.add_option("--listen", webhooks.listen, "Where to take POST /apple and POST /google")
      ->type_name("HOST:PORT");
  auto* cert = app.add_option("--https-cert", webhooks.https_cert, "Serve HTTPS with this PEM chain")
                   ->type_name("FILE");
  auto* key = app.add_option("--https-key", webhooks.https_key, "Its PEM private key")->type_name("FILE");
  cert->needs(key);
  key->needs(cert);
  app.add_option("--max-connections", webhooks.max_connections, "More are turned away")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  AddDuration(app, "--request-timeout", webhooks.request_timeout,
              "For a request to begin, and then to arrive");
  auto* receipts = app.add_option("--receipts-listen", options.receipts_listen,
                                  "Where to take game servers' receipts, over gRPC")
                       ->type_name("HOST:PORT");
  app.add_option("--policy", options.policy, "Gives game servers the role SPEND there")
      ->type_name("FILE")
      ->needs(receipts);
  app.add_option("--metrics-listen", options.metrics_listen, "Where to serve Prometheus metrics")
      ->type_name("HOST:PORT");
  AddDuration(app, "--sweep-interval", options.sweep_interval,
              "Between searches for lost notifications; 0 for none");
  AddDuration(app, "--sweep-window", options.sweep_window, "How far back the first search goes");
  app.add_flag("--sample-content-provided", options.apple.sample_content_provided,
               "Tell the stores that players can try or see what they buy beforehand");
}

void CheckCombination(const Options& options) {
  if (options.apple.root_ca.empty() && options.play.packages.empty()) {
    throw CLI::ValidationError("give the flags of at least one store: --apple-root-ca or --google-package");
  }
  if (options.backfill) return;
  if (options.webhooks.listen.empty()) throw CLI::RequiredError("--listen");
  if (options.webhooks.request_timeout < absl::Milliseconds(100) ||
      options.webhooks.request_timeout > absl::Hours(1)) {
    throw CLI::ValidationError("--request-timeout", "give from 100ms to 1h");
  }
  if (!options.play.packages.empty() &&
      (options.play.push_audience.empty() || options.play.push_account.empty())) {
    throw CLI::ValidationError("--google-package needs --google-push-audience and --google-push-account");
  }
}

}  // namespace

std::optional<int> ParseFlags(int argc, char** argv, Options& options) {
  CLI::App app("Takes App Store and Google Play notifications to Entitled, and answers the stores.",
               "entitled-edge");
  app.add_option("--server", options.service.address, "The service")
      ->type_name("HOST:PORT")
      ->envname("ENTITLED_SERVER")
      ->capture_default_str();
  AddTlsFlags(app, options.service.tls);
  app.add_flag("--allow-unauthenticated", options.allow_unauthenticated,
               "Without TLS, allow a --server or --receipts-listen that is not on loopback");
  AddServingFlags(app, options);

  Recovery::Scope scope;
  CLI::App* backfill =
      app.add_subcommand("backfill", "Reads Apple's history and Google's voids once, and exits");
  backfill->fallthrough();
  backfill
      ->add_option_function<std::string>(
          "--since", [&](const std::string& value) { scope.since = ParseSince(value); },
          "A date in UTC, an RFC 3339 time, or how long ago, such as 48h")
      ->type_name("TIME")
      ->required();
  backfill
      ->add_option_function<std::string>(
          "--apple-environment",
          [&](const std::string& value) {
            scope.environment = value == "sandbox" ? v1::SANDBOX : v1::PRODUCTION;
          },
          "Read only this one of Apple's histories")
      ->transform(CLI::IsMember({"production", "sandbox"}, CLI::ignore_case));

  AddAppleFlags(app, options.apple);
  AddPlayFlags(app, options.play);
  try {
    app.parse(argc, argv);
    if (backfill->parsed()) options.backfill = scope;
    CheckCombination(options);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  options.play.sample_content_provided = options.apple.sample_content_provided;
  return std::nullopt;
}

}  // namespace entitled::edge
