#include "hannan/verify.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/numbers.h"
#include "base/vectors.h"
#include "hannan/computed.h"
#include "io/mapping.h"
#include "matrix/kinds.h"
#include "solver/certificate/answer.h"
#include "solver/certificate/exact_sums.h"
#include "solver/certificate/payoff_scale.h"
#include "solver/scaling/magnitudes.h"
#include "solver/tuning.h"

namespace hannan {

using namespace solver;

namespace {

void check_distribution(std::string_view name, const std::vector<double>& strategy,
                        std::size_t actions, std::vector<std::string>& problems) {
  constexpr double sum_tolerance = 1e-9;
  const auto bad =
      std::find_if(strategy.begin(), strategy.end(), [](double p) { return !(p >= 0); });
  const double total = std::accumulate(strategy.begin(), strategy.end(), 0.0);
  if (strategy.size() != actions) {
    problems.push_back(fmt::format("{} has {} entries, but the game has {} such actions", name,
                                   strategy.size(), actions));
  } else if (bad != strategy.end()) {
    problems.push_back(fmt::format("entry {} of {} is {}, which is not a probability",
                                   bad - strategy.begin() + 1, name, *bad));
  } else if (!(std::abs(total - 1) <= sum_tolerance)) {
    problems.push_back(fmt::format("{} sums to {}, not 1", name, total));
  }
}

/// Sums round least about the value, so they are taken again if it is far from the claimed one.
AffineScaling price(const PayoffMatrix& matrix, const MatrixStats& stats,
                    const Strategies& strategies, double claimed_value, Payoffs& payoffs) {
  const bool plausible = claimed_value >= stats.least && claimed_value <= stats.greatest;
  AffineScaling scaling = scaling_for(stats, plausible ? claimed_value : 0, 0);
  matrix.products(strategies, scaling, payoffs);
  const std::vector<double>& x = strategies[row_side];
  const double offset = dot(x, payoffs.gains[row_side]);
  if (std::abs(offset) > dot(x, payoffs.magnitudes[row_side]) * tuning::off_centre) {
    scaling.shift += offset;
    matrix.products(strategies, scaling, payoffs);
  }
  return scaling;
}

void check_summary(const Solution& claimed, std::vector<std::string>& problems) {
  if (!(claimed.lower <= claimed.value && claimed.value <= claimed.upper)) {
    problems.push_back(fmt::format("the value {} is not between lower {} and upper {}",
                                   claimed.value, claimed.lower, claimed.upper));
  }
  if (!(claimed.gap >= (claimed.upper - claimed.lower) * (1 - 1e-9))) {
    problems.push_back(fmt::format("the gap is given as {}, but upper - lower is {}", claimed.gap,
                                   claimed.upper - claimed.lower));
  }
}

Verification verify(const PayoffMatrix& matrix, const Orientation& game, const Solution& claimed) {
  const MatrixStats stats = matrix.stats();
  Verification result{false, -infinity, infinity, {}};
  check_distribution("row_strategy", claimed.row_strategy, game.shape[game.users_row_side],
                     result.problems);
  check_distribution("column_strategy", claimed.column_strategy,
                     game.shape[other(game.users_row_side)], result.problems);
  if (!result.problems.empty()) return result;

  const Strategies given = game.turned(claimed.row_strategy, claimed.column_strategy);
  Strategies strategies = given;
  for (auto& strategy : strategies) normalise(strategy);
  const double value = claimed.value * game.users_sign;
  Payoffs payoffs;
  const AffineScaling scaling = price(matrix, stats, strategies, value, payoffs);

  // A claim fails only where rounding cannot explain it. That of huge entries would explain any, so
  // a claim that leans on it is judged by exact sums, and forgiven only what the others' would be.
  const Interval claims = Interval{claimed.lower, claimed.upper}.times(game.users_sign);
  PerSide<SecurityLevel> levels;
  PerSide<bool> holds{};
  for (const Side side : both_sides) {
    const SecurityLevel claim{side == row_side ? claims.lower : claims.upper};
    SecurityLevel& level = levels[side] = security_level(side, strategies[side], payoffs, scaling);
    long double forgiven = level.allowance;
    if (!has_everyday_range(stats) && sign(side) * claim.above(level) > -forgiven / 2) {
      const long double size = size_to_sum_exactly(matrix, stats, value);
      level = sharp_security_level(matrix, side, given[side], payoffs, scaling, size);
      forgiven = std::max(level.allowance, std::min(forgiven, relative_error(given[side]) * size));
    }
    holds[side] = sign(side) * claim.above(level) <= forgiven;
  }
  const Interval proved = ValueBounds{levels}.interval().times(game.users_sign);
  result.lower = proved.lower;
  result.upper = proved.upper;
  for (const Side side : both_sides) {
    if (holds[side]) continue;
    const bool lower = sign(side) * game.users_sign > 0;
    result.problems.push_back(
        fmt::format("{} is given as {}, but {} only guarantees {}", lower ? "lower" : "upper",
                    lower ? claimed.lower : claimed.upper,
                    side == game.users_row_side ? "row_strategy" : "column_strategy",
                    lower ? proved.lower : proved.upper));
  }
  check_summary(claimed, result.problems);
  if (claimed.status == Status::converged &&
      !meets_tolerance(claimed, payoff_scale(matrix, stats, given,
                                             std::clamp(value, stats.least, stats.greatest),
                                             claimed.gap, claimed.tol))) {
    result.problems.push_back(
        fmt::format("the status is converged, but a gap of {} is not within tol {} at the scale of "
                    "the payoffs that are played",
                    claimed.gap, claimed.tol));
  }
  result.valid = result.problems.empty();
  return result;
}

}  // namespace

Verification verify(const MatrixView& payoffs, const Solution& claimed) {
  const io::UnchangedInput unchanged(payoffs);
  const Orientation orientation(payoffs.rows, payoffs.columns, payoffs.order, claimed.minimize);
  return verify(matrix::DenseMatrix(payoffs, orientation, Threads(0)), orientation, claimed);
}

Verification verify(const SparseView& payoffs, const Solution& claimed) {
  const Orientation orientation(payoffs.rows, payoffs.columns, payoffs.order, claimed.minimize);
  return verify(*matrix::sparse_matrix(payoffs, orientation, Threads(0)), orientation, claimed);
}

Verification verify(const BlockGame& game, const Solution& claimed) {
  const Orientation orientation(game.rows, game.columns, Order::row_major, claimed.minimize);
  return verify(*matrix::computed_matrix(game, orientation.users_sign), orientation, claimed);
}

Verification verify(const ProductGame& game, const Solution& claimed) {
  const Orientation orientation(game.rows, game.columns, Order::row_major, claimed.minimize);
  return verify(*matrix::computed_matrix(game, orientation.users_sign), orientation, claimed);
}

}  // namespace hannan
