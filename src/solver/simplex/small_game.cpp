#include "solver/simplex/small_game.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "base/vectors.h"
#include "kernels/small_simplex.h"
#include "matrix/forbidden_moves.h"
#include "solver/certificate/answer.h"
#include "solver/certificate/payoff_scale.h"
#include "solver/options.h"
#include "solver/termination.h"

namespace hannan::solver {
namespace {

/// The least distance above 0 from the safest row's worst entry to a few of its others.
template <class Entry>
double finest_distance(const kernels::Rows<Entry>& rows, const MatrixStats& stats) {
  const auto [lower, upper] = stats.security;
  const Entry* safest = rows.entries + stats.safest[row_side] * rows.stride;
  double finest = upper - lower;
  for (std::size_t j = 0; j < std::min(rows.length, tuning::small_sample); ++j) {
    const double distance = safest[j] * rows.scale - lower;
    finest = distance > 0 ? std::min(finest, distance) : finest;
  }
  return finest;
}

/// Whether the bounds say nothing of modest entries beside huge ones that cancel.
template <class Entry>
bool swamp_entries(const ValueBounds& bounds, const kernels::Rows<Entry>& rows, double tol) {
  const auto swamped = static_cast<double>(bounds.gap() / tol);
  bool any = false;
  for (std::size_t i = 0; i < rows.count; ++i) {
    for (const double entry : std::span(rows.entries + i * rows.stride, rows.length))
      any |= entry != 0 && std::abs(entry) < swamped;
  }
  if (!any) return false;
  if (rows.stride != rows.length) return true;
  return !is_known_beside(matrix::EntrySizes({rows.entries, rows.count, rows.length}).modest,
                          bounds, tol);
}

/// `rows` are in the user's units.
template <class Entry>
std::optional<Solution> solve_rows(const kernels::Rows<Entry>& rows, const Orientation& orientation,
                                   const SolveOptions& options) {
  const std::size_t actions = rows.count + rows.length;
  Buffer<double> memory(kernels::small_simplex_room(rows.count, rows.length) + 2 * actions);
  const std::span gains(memory.data() + kernels::small_simplex_room(rows.count, rows.length),
                        actions);
  const PerSide<std::span<double>> by_side{gains.first(rows.count), gains.last(rows.length)};
  std::fill(gains.begin(), gains.end(), std::numeric_limits<double>::lowest());
  if (!kernels::extremes(rows, by_side[row_side].data(), by_side[column_side].data())) return {};
  const MatrixStats stats = matrix::stats_of(by_side[row_side], by_side[column_side]);
  Strategies strategies{std::vector<double>(rows.count), std::vector<double>(rows.length)};
  const auto [lower, upper] = stats.security;
  if (lower == upper) {
    for (const Side side : both_sides) strategies[side][stats.safest[side]] = 1;
    return answer_from(std::move(strategies), pure_bounds(stats), 0, orientation, options,
                       std::nullopt, {0, 0, 1});
  }
  if (!(stats.greatest - stats.least < tuning::widest_small_range * (upper - lower))) return {};

  AffineScaling scaling = scaling_for(stats, lower, upper - lower);
  kernels::Rows<Entry> scaled = rows;
  scaled.scale *= scaling.scale;
  scaled.shift = scaling.shift;
  const std::optional<kernels::SmallOptimum> optimum = kernels::small_simplex(
      scaled, memory.data(), strategies[row_side].data(), strategies[column_side].data());
  if (!optimum) return {};

  scaled.shift = scaling.shift += optimum->value;
  PerSide<double> errors{};
  for (const Side side : both_sides) {
    normalise(strategies[side]);
    errors[side] = relative_error(strategies[side]);
  }
  std::fill_n(gains.data(), 2 * actions, 0.0);
  const auto sums = [&](Side side) {
    return kernels::Sums{by_side[side].data(), by_side[side].data() + actions};
  };
  kernels::products(scaled, strategies[row_side].data(), strategies[column_side].data(),
                    sums(row_side), sums(column_side));
  ValueBounds bounds;
  for (const Side side : both_sides) {
    bounds.levels[side] = security_level(side, errors[side], by_side[other(side)],
                                         sums(other(side)).magnitudes, scaling);
  }
  const double played = dot(strategies[row_side], {sums(row_side).magnitudes, rows.count});
  if (bounds.gap() > tol_of(options) * finest_distance(rows, stats) &&
      bounds.gap() > rounding_gap(errors, 2 * played / scaling.scale)) {
    return {};
  }
  const long double scale = scale_given(stats, played / scaling.scale);
  if (!has_everyday_range(stats) &&
      (bounds.gap() > tol_of(options) * scale || swamp_entries(bounds, rows, tol_of(options)))) {
    return {};
  }
  return explained(answer_from(std::move(strategies), bounds, scale, orientation, options,
                               std::nullopt, {0, optimum->pivots, 2}));
}

}  // namespace

std::optional<Solution> solve_small(const matrix::DenseMatrix& matrix,
                                    const Orientation& orientation, const SolveOptions& options) {
  const auto [rows, columns] = orientation.shape;
  if (kernels::small_simplex_room(rows, columns) > tuning::largest_small_tableau) return {};
  return matrix.with_rows(0, rows, {},
                          [&](const auto& all) { return solve_rows(all, orientation, options); });
}

}  // namespace hannan::solver
