#pragma once

// An exact answer takes two steps: doubles suggest a basis, and integers prove it or mend it.

#include "hannan/solve.h"
#include "rational/pivoting.h"

namespace hannan::exact {

using namespace rational;

/// Solves the game in doubles, and leaves those strategies in `result`. Returns the actions that
/// they play, followed by others that are as good against them.
PerSide<Candidates> solve_approximately(const IntegerGame& game, SolveOptions options,
                                        Solution& result, RunControl& run);

/// Rounds bounds outwards, from the game in which the row player maximises.
void set_bounds(Solution& solution, Rational lower, Rational upper);

}  // namespace hannan::exact
