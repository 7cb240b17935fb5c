#pragma once

#include <vector>

#include "entropy/equilibrium.h"
#include "linalg/projection.h"

namespace hannan::entropy {

/// A polytope of strategies.
struct StrategySet {
  Vector member;
  std::vector<Vector> equations;     ///< every member has the same product with each of these
  std::vector<Vector> inequalities;  ///< and a product of at least 0 with these
  /// If above 0, the member meets each inequality by this much, and it may be missed by as much.
  double slack = 0;
  std::size_t broken = 0;  ///< how many inequalities a step has broken; they come first
};

/// About how far rounding moves a product with probabilities.
inline double rounding_in(const Vector& inequality, const Vector& probabilities) {
  return 1e-15 * inequality.cwiseAbs().dot(probabilities);
}

/// The equations, with each probability measured in its unit.
linalg::AffineSubspace equations_in(const Vector& units, const StrategySet& set, RunControl& run);

/// The member with the least relative entropy to a prior, which is given by its logarithms. Some
/// member must play every action. Throws Stopped, as stalled if it does not converge.
Vector nearest_member(StrategySet& set, const Vector& prior, RunControl& run);

}  // namespace hannan::entropy
