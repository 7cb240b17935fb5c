#pragma once

// From a guess at the support to an optimal basis. The simplex method solves the game on a working
// set, and its strategies are priced on the whole matrix. Actions that beat the value join the set.
// If none does and a gap remains, rounding is the cause: the values are refined, then the tableau
// is rebuilt, and at last it is rebuilt in 128-bit floats. Both functions throw NoRoom.

#include "solver/simplex/crash.h"

namespace hannan::solver {

/// Beyond any of these the crossover is abandoned.
struct TrialLimits {
  std::size_t support = SIZE_MAX;  ///< unless it has nearly stopped growing
  double spent = infinity;         ///< by the whole solve, as are the pivots
  std::size_t pivots = SIZE_MAX;
};

Outcome crossover(Context& context, const CrashBasis& crash_basis, TrialLimits limits = {});

/// Abandoned, after at most one pass, if the game has changed under the basis.
Outcome resume_crossover(Context& context, const Basis& basis, TrialLimits limits);

}  // namespace hannan::solver
