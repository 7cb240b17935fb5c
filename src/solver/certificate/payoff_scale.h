#pragma once

// `converged` promises a gap within tol x the payoff range. One huge entry that nobody plays would
// make that meaningless, so a range counts for no more than so many times the payoffs that matter.

#include <algorithm>

#include "solver/certificate/value_bounds.h"

namespace hannan::solver {

/// What tol is a fraction of, where the payoffs that matter have this size.
long double scale_given(const MatrixStats& stats, long double size);

/// Whether the range is too small to be suspected, so that it is the scale whatever is played.
bool has_everyday_range(const MatrixStats& stats);

/// Terms larger than this may cancel, and leave a bound on rounding that swamps the scale.
long double size_to_sum_exactly(const PayoffMatrix& matrix, const MatrixStats& stats, double value);

/// The scale for these strategies. The size that matters is the mean distance of a play's payoff
/// from the value. As a play may always pay just the value, it is at least the distance between two
/// payoffs there, and the scale is at least the value's own size. That takes a pass, which is saved
/// where it could not decide if the gap meets tol.
long double payoff_scale(const PayoffMatrix& matrix, const MatrixStats& stats,
                         const Strategies& strategies, double value, double gap, double tol);

inline long double payoff_scale(const PayoffMatrix& matrix, const MatrixStats& stats,
                                const Strategies& strategies, const ValueBounds& bounds,
                                double tol) {
  if (has_everyday_range(stats)) return scale_given(stats, 0);
  const auto [lower, upper] = bounds.interval();
  return payoff_scale(matrix, stats, strategies, std::clamp(bounds.value(), lower, upper),
                      upper - lower, tol);
}

}  // namespace hannan::solver
