#pragma once

// Most of a guessed support is beyond doubt. An LU factorisation eliminates that core for a third
// of what pivoting it into a tableau would cost, and the simplex method runs on the small tableau
// that is left. The core's probabilities follow from the rest. One that comes out negative gets a
// line in the tableau, as does any outside action that beats the value.

#include "solver/self_play/support_estimate.h"

namespace hannan::solver {

/// The more `rounds` of self-play the estimate had, the less of it is in doubt. Abandoned if it was
/// far wrong, and stalled if there is too little of a core to gain by, or no room.
Outcome solve_condensed(Context& context, const SupportEstimate& estimate, double rounds);

}  // namespace hannan::solver
