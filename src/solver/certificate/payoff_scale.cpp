#include "solver/certificate/payoff_scale.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "base/vectors.h"
#include "matrix/forbidden_moves.h"
#include "solver/scaling/magnitudes.h"
#include "solver/tuning.h"

namespace hannan::solver {
namespace {

using tuning::loose_tol, tuning::widest_range;

long double range_of(const MatrixStats& stats) {
  return static_cast<long double>(stats.greatest) - stats.least;
}

/// Each side's safest action against all replies, and a grid, which is all of a small game.
std::vector<double> telling_entries(const PayoffMatrix& matrix, const MatrixStats& stats) {
  constexpr std::size_t grid_side = 16;
  PerSide<Actions> grid;
  for (const Side side : both_sides) {
    const std::size_t actions = matrix.shape()[side];
    for (std::size_t k = 0; k < actions; k += (actions + grid_side - 1) / grid_side)
      grid[side].push_back(k);
  }
  std::vector<double> entries = copy_of(matrix, grid, {});
  for (const Side side : both_sides) {
    PerSide<Actions> line;
    line[side] = {stats.safest[side]};
    line[other(side)] = all_actions(matrix.shape()[other(side)]);
    const std::vector<double> more = copy_of(matrix, line, {});
    entries.insert(entries.end(), more.begin(), more.end());
  }
  return entries;
}

/// From the entry nearest the value to each that differs. The range is among them.
std::vector<long double> distances(const PayoffMatrix& matrix, const MatrixStats& stats,
                                   double value) {
  const std::vector<double> entries = telling_entries(matrix, stats);
  const long double nearest =
      std::ranges::min(entries, {}, [value](double entry) { return std::abs(entry - value); });
  std::vector<long double> found{range_of(stats)};
  for (const double entry : entries) {
    if (entry != nearest) found.push_back(std::abs(entry - nearest));
  }
  return found;
}

/// The greatest of the distances that no gap sets apart from this size.
long double before_a_gap(const std::vector<long double>& distances, long double size) {
  for (long double former = 0; former < size;) {
    former = size;
    for (const long double distance : distances) {
      if (distance <= widest_range * former) size = std::max(size, distance);
    }
  }
  return size;
}

}  // namespace

bool has_everyday_range(const MatrixStats& stats) {
  return range_of(stats) <= matrix::everyday_size;
}

long double scale_given(const MatrixStats& stats, long double size) {
  return has_everyday_range(stats) ? range_of(stats)
                                   : std::min(range_of(stats), widest_range * size);
}

long double size_to_sum_exactly(const PayoffMatrix& matrix, const MatrixStats& stats,
                                double value) {
  return has_everyday_range(stats)
             ? infinity
             : scale_given(stats, std::ranges::min(distances(matrix, stats, value)));
}

long double payoff_scale(const PayoffMatrix& matrix, const MatrixStats& stats,
                         const Strategies& strategies, double value, double gap, double tol) {
  const long double range = range_of(stats);
  if (has_everyday_range(stats) || gap == 0 || gap > tol * range) return range;
  // Whoever asks for a rough answer means the range, unless outliers set it.
  const std::vector<long double> sizes = distances(matrix, stats, value);
  const auto scale_for = [&](long double size) {
    return tol >= loose_tol ? std::min(range, 2 * before_a_gap(sizes, size))
                            : scale_given(stats, size);
  };
  const long double least =
      std::max(scale_for(std::ranges::min(sizes)), std::min<long double>(range, std::abs(value)));
  if (gap <= tol * least) return least;
  const AffineScaling scaling = scaling_for(stats, value, least);
  Payoffs payoffs;
  matrix.products(strategies, scaling, payoffs);
  const long double played = dot(strategies[row_side], payoffs.magnitudes[row_side]);
  return std::max(least, scale_for(played / scaling.scale));
}

}  // namespace hannan::solver
