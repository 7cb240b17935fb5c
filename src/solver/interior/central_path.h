#pragma once

// Shifted so that its value is not 0, a game is a pair of linear programs with no free variable.
// With `level` the value's sign, and x and y the strategies divided by the value's size:
//
//   r = level - Ay >= 0,  y >= 0        s = A'x - level >= 0,  x >= 0
//
// On the central path each weight times its slack is the same number, and at an optimum that is 0.

#include <memory>

#include "matrix/normal_equations.h"

namespace hannan::solver {

/// A point, or a direction from one. Slacks need not yet agree with the other side's weights.
struct PathPoint {
  Strategies weights;
  Strategies slacks;

  /// The mean of each weight times its slack.
  [[nodiscard]] double mean_product() const;
};

/// Mehrotra's predictor and corrector (1992), with Gondzio's further correctors (1996).
class CentralPath {
 public:
  CentralPath(std::unique_ptr<matrix::NormalEquations> equations, Side factorised, double level)
      : equations_(std::move(equations)), factorised_(factorised), level_(level) {}

  /// Moves the point, and returns the share of a full step that it took: 0 if none could be found.
  /// `sizes` are those of the factorised side's payoffs, in case the equations need regularising.
  double step(PathPoint& point, std::span<const double> sizes);

  /// The row player's gain for each action against the other side's weights.
  [[nodiscard]] Strategies gains(const Strategies& weights) const;

 private:
  bool factorise(const PathPoint& point, std::span<const double> sizes);
  [[nodiscard]] PathPoint direction(const PathPoint& point, const Strategies& changes,
                                    const Strategies* residuals) const;
  void refine(const PathPoint& point, const Strategies& changes, double mean,
              PathPoint& direction) const;

  std::unique_ptr<matrix::NormalEquations> equations_;
  Side factorised_;
  double level_;
  double regularisation_ = 0;
  Strategies ratios_;  ///< the equations' diagonal on the factorised side, and weights on the other
};

}  // namespace hannan::solver
