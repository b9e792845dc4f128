#include "tests/model/history.h"

#include "common/proto_time.h"

namespace entitled::model {
namespace {

constexpr char kCurrencySettings[] = R"(
  currencies {id: 'gem' giftable: true}
  currencies {id: 'gold'}
  currencies {id: 'token' giftable: true shortfall: WRITE_OFF}
  currencies {id: 'crystal' giftable: true spend_order: PAID_FIRST})";

// $0 is the history's prefix, and $1 the end of its season.
constexpr char kProducts[] = R"(
  products {id: '$0gems' kind: CONSUMABLE credits {currency: 'gem' amount: 101} bonus_credits {currency: 'gem' amount: 11}
            creator_shares {account_id: '$0creator0' basis_points: 3333}}
  products {id: '$0mix' kind: CONSUMABLE credits {currency: 'crystal' amount: 77} credits {currency: 'token' amount: 55}
            creator_shares {account_id: '$0creator0' basis_points: 1} creator_shares {account_id: '$0creator1' basis_points: 9999}}
  products {id: '$0chest' kind: CONSUMABLE credits {currency: 'gem' amount: 70} credits {currency: 'token' amount: 90}
            bonus_credits {currency: 'crystal' amount: 20} store_ids: '$0chest.web'
            value_shares {currency: 'gem' basis_points: 7000} value_shares {currency: 'token' basis_points: 2500}}
  products {id: '$0unlock' kind: NON_CONSUMABLE entitlements: 'no_ads' credits {currency: 'gold' amount: 3}}
  products {id: '$0basic' kind: SUBSCRIPTION entitlements: ['vip', 'no_ads'] credits {currency: 'gem' amount: 31}}
  products {id: '$0basic:year' kind: SUBSCRIPTION entitlements: 'vip' credits {currency: 'crystal' amount: 120}
            bonus_credits {currency: 'gem' amount: 15} credits_expire: true value_shares {currency: 'crystal' basis_points: 4000}}
  products {id: '$0plus' kind: SUBSCRIPTION entitlements: ['vip', 'plus'] credits {currency: 'gem' amount: 300}
            credits {currency: 'token' amount: 9} creator_shares {account_id: '$0creator1' basis_points: 500}}
  products {id: '$0club' kind: SUBSCRIPTION entitlements: 'plus' credits {currency: 'gem' amount: 80}
            credits {currency: 'token' amount: 40} credits_expire: true}
  products {id: '$0short' kind: PASS entitlements: 'season' duration {seconds: 259200} price {currency: 'gem' amount: 9}}
  products {id: '$0long' kind: PASS entitlements: ['season', 'vip'] duration {seconds: 864000} credits {currency: 'gem' amount: 1}}
  products {id: '$0spring' kind: PASS entitlements: 'season' duration {seconds: 864000} end_time {seconds: $1}
            price {currency: 'crystal' amount: 12}}
  products {id: '$0badge' kind: NON_CONSUMABLE entitlements: 'plus' end_time {seconds: $1}}
  products {id: '$0skin' kind: CONSUMABLE credits {currency: 'gold' amount: 5} price {currency: 'gem' amount: 17}
            creator_shares {account_id: '$0artist0' basis_points: 6000}})";

}  // namespace

History RandomHistory(Dice& dice, const HistoryOptions& options) {
  History history{options};
  const auto names = [&](const char* kind, size_t count) {
    std::vector<std::string> ids;
    while (ids.size() < count) ids.push_back(absl::StrCat(options.prefix, kind, ids.size()));
    return ids;
  };
  history.players = names("player", 4);
  history.store_tokens = names("token", 2);
  history.creators = names("creator", 2);
  history.artists = names("artist", 2);

  history.catalog = Fields(kCurrencySettings);
  *history.catalog.mutable_products() = options.earlier_catalog.products();
  const int64_t season_end = absl::ToUnixSeconds(history.Day(dice.Between(-2, 9)));
  test::MergeText(absl::Substitute(kProducts, options.prefix, season_end), history.catalog);
  if (!options.players_only && dice.Chance(35))
    *history.catalog.mutable_cutover_time() = ToProto(history.Day(dice.Between(-14, -4)));

  WriteEvents(dice, history);
  WriteCalls(dice, history);
  return history;
}

}  // namespace entitled::model
