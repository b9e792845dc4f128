#include "server/rules/catalog/minting_loops.h"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "server/rules/input.h"

// A price can be in several currencies and a product can give several, so a loop need not be a cycle in a
// graph. It is a linear program: find how many of each product to take, so that no balance falls and the gain
// is as large as possible. Either the answer is to take nothing, or the gain has no bound. The simplex method
// tells which. It runs on whole numbers of any size, since rounding could not tell a fair rate from one that
// mints.
namespace entitled::rules {
namespace {

using BigInt =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

// In multiplications: a few seconds.
constexpr int64_t kMostWork = 40'000'000;
constexpr size_t kMostProductsNamed = 10;

// One exchange, or else throwing away one unit of a currency, which is the linear program's slack variable.
struct Trade {
  const v1::Product* product = nullptr;
  std::map<size_t, int64_t> costs;  // By the currency's place in the catalog. Negative for what it gives.
  int64_t gain = 0;                 // Units of currency, and one for a pass.
};

// The slack variables come first.
std::vector<Trade> TradesOf(const v1::Catalog& catalog) {
  std::map<std::string, size_t> places;
  std::vector<Trade> trades;
  for (const v1::Currency& currency : catalog.currencies()) {
    places[currency.id()] = trades.size();
    trades.push_back({.costs = {{trades.size(), 1}}});
  }
  for (const v1::Product& product : catalog.products()) {
    // An account can exchange for a non-consumable only once.
    if (product.price().empty() || product.credits().empty() || product.kind() == v1::Product::NON_CONSUMABLE)
      continue;
    Trade trade{.product = &product, .gain = product.kind() == v1::Product::PASS ? 1 : 0};
    for (const v1::Amount& price : product.price())
      trade.costs[places.at(price.currency())] += price.amount();
    for (const v1::Amount& credit : product.credits())
      trade.costs[places.at(credit.currency())] -= credit.amount();
    for (const auto& [place, cost] : trade.costs) trade.gain -= cost;
    trades.push_back(std::move(trade));
  }
  return trades;
}

// The revised simplex method with integer pivoting, for a right-hand side of zeros.
class Simplex {
 public:
  Simplex(const std::vector<Trade>& trades, size_t currencies)
      : trades_(trades), inverse_(currencies, Row(currencies)), values_(currencies) {
    for (size_t i = 0; i < currencies; ++i) {
      inverse_[i][i] = 1;
      basis_.push_back(&trades[i]);
    }
  }

  // The trades of a loop that mints. Empty if there is none.
  absl::StatusOr<std::vector<const Trade*>> FindLoop() {
    while (const Trade* entering = MostProfitable()) {
      if (work_ > kMostWork)
        return Error(absl::StatusCode::kInvalidArgument, "INVALID_CATALOG",
                     "price links too many products and currencies to rule out a loop that mints; use fewer");
      Row column;
      for (const Row& row : inverse_) column.push_back(Cost(row, *entering));
      const size_t leaving = LeavingRow(column);
      if (leaving < column.size()) {
        Pivot(*entering, column, leaving);
        continue;
      }
      std::vector<const Trade*> loop = {entering};
      for (size_t i = 0; i < column.size(); ++i) {
        if (column[i] < 0) loop.push_back(basis_[i]);
      }
      return loop;
    }
    return std::vector<const Trade*>();
  }

 private:
  using Row = std::vector<BigInt>;

  BigInt Cost(const Row& weights, const Trade& trade) {
    BigInt sum;
    for (const auto& [place, cost] : trade.costs) sum += weights[place] * cost;
    work_ += std::ssize(trade.costs);
    return sum;
  }

  BigInt Profit(const Trade& trade) { return denominator_ * trade.gain - Cost(values_, trade); }

  // Null if no trade has a profit.
  const Trade* MostProfitable() {
    const Trade* best = nullptr;
    BigInt most;
    for (const Trade& trade : trades_) {
      if (BigInt profit = Profit(trade); profit > most) {
        most = std::move(profit);
        best = &trade;
      }
    }
    return best;
  }

  // The lexicographic ratio test, which keeps the method from cycling. Past the end if no row limits the
  // trade.
  size_t LeavingRow(const Row& column) const {
    const auto comes_before = [&](size_t a, size_t b) {
      for (size_t i = 0; i < column.size(); ++i) {
        const BigInt difference = inverse_[a][i] * column[b] - inverse_[b][i] * column[a];
        if (difference != 0) return difference < 0;
      }
      return false;
    };
    size_t least = column.size();
    for (size_t row = 0; row < column.size(); ++row) {
      if (column[row] > 0 && (least == column.size() || comes_before(row, least))) least = row;
    }
    return least;
  }

  void Pivot(const Trade& entering, const Row& column, size_t leaving) {
    // The division always comes out even.
    const auto eliminate = [&](Row& row, const BigInt& factor) {
      for (size_t i = 0; i < row.size(); ++i)
        row[i] = (row[i] * column[leaving] - inverse_[leaving][i] * factor) / denominator_;
      work_ += std::ssize(row) * static_cast<int64_t>(denominator_.backend().size());
    };
    eliminate(values_, -Profit(entering));
    for (size_t row = 0; row < column.size(); ++row) {
      if (row != leaving) eliminate(inverse_[row], column[row]);
    }
    denominator_ = column[leaving];
    basis_[leaving] = &entering;
  }

  const std::vector<Trade>& trades_;
  std::vector<const Trade*> basis_;
  // These two are multiplied by denominator_: the inverse of the basis, and the dual value of each currency.
  std::vector<Row> inverse_;
  Row values_;
  BigInt denominator_ = 1;
  int64_t work_ = 0;
};

}  // namespace

absl::Status CheckForMintingLoops(const v1::Catalog& catalog) {
  const std::vector<Trade> trades = TradesOf(catalog);
  Simplex simplex(trades, static_cast<size_t>(catalog.currencies_size()));
  ASSIGN_OR_RETURN(const std::vector<const Trade*> loop, simplex.FindLoop());
  if (loop.empty()) return absl::OkStatus();
  std::set<std::string> names;
  for (const Trade* trade : loop) {
    if (trade->product != nullptr && names.size() < kMostProductsNamed)
      names.insert(Quoted(trade->product->id()));
  }
  return Error(absl::StatusCode::kInvalidArgument, "INVALID_CATALOG", "price lets a player exchange for ",
               absl::StrJoin(names, " and "),
               " over and over, and gain each time; raise a price or remove one");
}

}  // namespace entitled::rules
