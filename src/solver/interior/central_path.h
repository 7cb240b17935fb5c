#pragma once

// Shifted so that its value is not 0, a game is a pair of linear programs with no free variable.
// With `level` the value's sign, and x and y the strategies divided by the value's size:
//
//   r = level - Ay >= 0,  y >= 0        s = A'x - level >= 0,  x >= 0
//
// On the central path each weight times its slack is the same number, and at an optimum that is 0.

#include <functional>

#include "base/vectors.h"
#include "solver/interior/newton_system.h"

namespace hannan::solver {

/// A point, or a direction from one.
struct PathPoint {
  Joint weights;
  Joint slacks;

  [[nodiscard]] double mean_product() const {
    return dot(weights, slacks) / static_cast<double>(weights.size());
  }
};

/// How a step's directions are checked and mended, since the system's solves are not exact.
struct Refinement {
  std::function<Joint(const Joint&)> gains;  ///< as NewtonSystem::gains
  std::size_t most_searches;                 ///< in all
  bool of_every_direction;                   ///< or of only the one that is taken
};

/// Mehrotra's predictor and corrector (1992), with Gondzio's further correctors (1996).
/// `residuals` are how far the true slacks lie above the point's own. Returns the share of a full
/// step that the point moved: 0 if no step could be found.
double step_along_path(NewtonSystem& system, const Refinement& refinement, PathPoint& point,
                       const Joint& residuals);

}  // namespace hannan::solver
