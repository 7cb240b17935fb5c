#include "solver/certificate/certificate.h"

#include <algorithm>
#include <utility>

#include "solver/certificate/exact_sums.h"
#include "solver/certificate/payoff_scale.h"

namespace hannan::solver {

Certificate::Certificate(const PayoffMatrix& matrix, const MatrixStats& stats)
    : matrix_(matrix), bounds_(pure_bounds(stats)) {
  for (const Side side : both_sides) {
    strategies_[side].resize(matrix.shape()[side]);
    strategies_[side][stats.safest[side]] = 1;
  }
}

const Payoffs& Certificate::offer(Strategies& strategies, AffineScaling scaling) {
  for (auto& strategy : strategies) normalise(strategy);
  matrix_.products(strategies, scaling, payoffs_);
  ++passes_;
  for (const Side side : both_sides) {
    keep_if_better(side, security_level(side, strategies[side], payoffs_, scaling),
                   strategies[side]);
  }
  return payoffs_;
}

void Certificate::offer_sharply(const Strategies& strategies, AffineScaling scaling,
                                long double size) {
  matrix_.products(strategies, scaling, payoffs_);
  ++passes_;
  for (const Side side : both_sides) {
    keep_if_better(side,
                   sharp_security_level(matrix_, side, strategies[side], payoffs_, scaling, size),
                   strategies[side]);
  }
}

void Certificate::keep_if_better(Side side, const SecurityLevel& level,
                                 const std::vector<double>& strategy) {
  if (!level.beats(bounds_.levels[side], side)) return;
  bounds_.levels[side] = level;
  strategies_[side] = strategy;
}

long double Certificate::scale(const MatrixStats& stats, double tol) const {
  return payoff_scale(matrix_, stats, strategies_, bounds_, tol);
}

void Certificate::adopt(Strategies strategies, AffineScaling scaling) {
  offer(strategies, scaling);
  for (const Side side : both_sides)
    bounds_.levels[side] = security_level(side, strategies[side], payoffs_, scaling);
  strategies_ = std::move(strategies);
}

}  // namespace hannan::solver
