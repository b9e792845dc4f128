#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "absl/strings/substitute.h"
#include "common/status.h"
#include "google/protobuf/text_format.h"
#include "server/rules/catalog/catalog_cache.h"
#include "server/rules/catalog/catalog_check.h"
#include "server/rules/catalog/stored_catalog.h"

namespace entitled::rules {
namespace {

using testing::HasSubstr;
using AmountList = std::vector<std::pair<std::string, int64_t>>;

std::string Offer(const std::string& id, const AmountList& price, const AmountList& credits,
                  const std::string& kind = "kind: CONSUMABLE") {
  std::string text = absl::Substitute("products {id: '$0' $1", id, kind);
  for (const auto& [currency, amount] : price)
    absl::SubstituteAndAppend(&text, " price {currency: '$0' amount: $1}", currency, amount);
  for (const auto& [currency, amount] : credits)
    absl::SubstituteAndAppend(&text, " credits {currency: '$0' amount: $1}", currency, amount);
  return text + "} ";
}

// The error for a catalog with the currencies a, b and c, or nothing.
std::string FaultOf(const std::string& products) {
  v1::Catalog catalog;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      "currencies {id: 'a'} currencies {id: 'b'} currencies {id: 'c'} " + products, &catalog));
  return std::string(CheckCatalog(catalog).message());
}

TEST(PriceList, APriceIsCheckedLikeCredits) {
  EXPECT_THAT(FaultOf(Offer("x", {{"typo", 1}}, {})), HasSubstr("price.currency"));
  EXPECT_THAT(FaultOf(Offer("x", {{"a", 1}, {"a", 1}}, {})), HasSubstr("price.currency repeats"));
  EXPECT_THAT(FaultOf(Offer("x", {{"a", 0}}, {})), HasSubstr("price.amount"));
  EXPECT_THAT(FaultOf(Offer("x", {{"a", 1}}, {}, "kind: SUBSCRIPTION")), HasSubstr("price is not for"));
}

TEST(PriceList, ARoundTripMayBreakEvenButNotGainOneUnit) {
  constexpr int64_t kLarge = 999'999'999'999'999;
  const std::string there =
      Offer("there", {{"a", kLarge}}, {{"b", 7}}) + Offer("aside", {{"a", 1}}, {{"c", 9}});
  EXPECT_EQ(FaultOf(there + Offer("back", {{"b", 7}}, {{"a", kLarge}})), "");
  EXPECT_THAT(FaultOf(there + Offer("back", {{"b", 7}}, {{"a", kLarge + 1}})),
              HasSubstr(R"("back" and "there" over and over)"));
}

TEST(PriceList, ALoopIsFoundThroughBundles) {
  const std::string split = Offer("split", {{"a", 10}}, {{"b", 1}, {"c", 1}});
  EXPECT_EQ(FaultOf(split + Offer("b", {{"b", 1}}, {{"a", 6}}) + Offer("c", {{"c", 1}}, {{"a", 4}})), "");
  EXPECT_NE(FaultOf(split + Offer("b", {{"b", 1}}, {{"a", 6}}) + Offer("c", {{"c", 1}}, {{"a", 5}})), "");
  // Nothing gives c, so this ends.
  EXPECT_EQ(FaultOf(Offer("boost", {{"a", 1}, {"c", 1}}, {{"a", 100}})), "");
}

TEST(PriceList, APassMayNotPayForItselfAndAOneTimeOfferMay) {
  EXPECT_NE(FaultOf(Offer("x", {{"a", 5}}, {{"a", 5}}, "kind: PASS duration {seconds: 1}")), "");
  EXPECT_EQ(FaultOf(Offer("x", {{"a", 5}}, {{"a", 4}}, "kind: PASS duration {seconds: 1}")), "");
  EXPECT_EQ(FaultOf(Offer("x", {{"a", 5}}, {{"a", 50}}, "kind: NON_CONSUMABLE")), "");
}

TEST(PriceList, TheCheckAgreesWithTryingEveryMix) {
  // With three products, and gains and losses of at most 2, a loop needs at most 8 of any one.
  constexpr int kMost = 8;
  const std::array<std::string, 3> currencies = {"a", "b", "c"};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int trial = 0; trial < 300; ++trial) {
    std::array<std::array<int, 3>, 3> net{};
    std::string products;
    for (size_t product = 0; product < 3; ++product) {
      AmountList price, credits;
      for (size_t currency = 0; currency < 3; ++currency) {
        net[product][currency] = static_cast<int>(random() % 5) - 2;
        price.emplace_back(currencies[currency], 3);
        credits.emplace_back(currencies[currency], 3 + net[product][currency]);
      }
      products += Offer(absl::StrCat(product), price, credits);
    }
    bool mints = false;
    for (int mix = 0; mix < (kMost + 1) * (kMost + 1) * (kMost + 1); ++mix) {
      std::array<int, 3> gain{};
      for (size_t currency = 0; currency < 3; ++currency) {
        gain[currency] = mix % (kMost + 1) * net[0][currency] +
                         mix / (kMost + 1) % (kMost + 1) * net[1][currency] +
                         mix / (kMost + 1) / (kMost + 1) * net[2][currency];
      }
      mints = mints || (std::ranges::min(gain) >= 0 && std::ranges::max(gain) > 0);
    }
    EXPECT_EQ(!FaultOf(products).empty(), mints) << products;
  }
}

TEST(PriceList, AFairMarketInAHundredCurrenciesIsAccepted) {
  std::string text;
  const auto name = [](int i) { return absl::StrCat("c", i); };
  for (int from = 0; from < 97; ++from) {
    absl::SubstituteAndAppend(&text, "currencies {id: '$0'} ", name(from));
    for (const int to : {0, (from + 1) % 97, (from * 7 + 3) % 97})
      text += Offer(absl::StrCat(text.size()), {{name(from), to + 1}}, {{name(to), from + 1}});
  }
  EXPECT_EQ(FaultOf(text), "");
}

// 200 products of which the first `changed` give `amount`.
std::string CatalogJson(int changed, int amount) {
  v1::Catalog catalog;
  for (int i = 0; i < 200; ++i) {
    v1::Product& product = *catalog.add_products();
    product.set_id(absl::StrCat("p", i));
    product.add_store_ids(absl::StrCat("alias", i));
    product.set_kind(v1::Product::CONSUMABLE);
    product.add_credits()->set_amount(i < changed ? amount : 1);
  }
  return StoredJson(catalog);
}

TEST(CatalogCache, VersionsShareTheProductsThatDidNotChange) {
  CatalogCache cache(400'000);
  for (int version = 1; version <= 30; ++version)
    ASSERT_TRUE(cache.ReadWhole({version}, CatalogJson(1, version)).ok());
  for (int version = 1; version <= 30; ++version) {
    const auto excerpt = cache.FindExcerpt({version}, {"alias0", "p0"});
    ASSERT_NE(excerpt, nullptr);
    ASSERT_EQ(excerpt->content().products_size(), 1);
    EXPECT_EQ(excerpt->FindProduct("p0")->credits(0).amount(), version);
  }
  EXPECT_EQ(cache.FindExcerpt({.version = 1, .revision = 1}, {"p0"}), nullptr);
}

TEST(CatalogCache, ItStaysWithinItsMemoryAndKeepsTheProductsInUse) {
  CatalogCache cache(200'000);
  for (int version = 1; version <= 30; ++version) {
    ASSERT_TRUE(cache.ReadExcerpt({version}, {"p0"}, CatalogJson(200, version)).ok());
    EXPECT_LT(cache.bytes(), 240'000);
  }
  EXPECT_NE(cache.FindExcerpt({1}, {"p0"}), nullptr);
  EXPECT_EQ(cache.FindExcerpt({1}, {"p1"}), nullptr);
}

}  // namespace
}  // namespace entitled::rules
