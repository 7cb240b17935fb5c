#pragma once

// Most of a guessed support is beyond doubt. An LU factorisation eliminates that core for a third
// of what pivoting it into a tableau would cost, and the simplex method runs on the small tableau
// that is left. The core's probabilities follow from the rest. One that comes out negative gets a
// line in the tableau, as does any outside action that beats the value.

#include "solver/simplex/crash.h"

namespace hannan::solver {

/// The first `core` actions of each side are taken to be played. Abandoned if that was far wrong,
/// or there is no room.
Outcome solve_condensed(Context& context, const CrashBasis& crash_basis, std::size_t core);

}  // namespace hannan::solver
