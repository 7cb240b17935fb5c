#pragma once

// The finish whose cost does not depend on the conditioning: some tens of factorisations. Both
// forms start near Context::guess, or in the middle if there is none, and leave a better one there.

#include "solver/interior/cross_approximation.h"

namespace hannan::solver {

/// What the method is likely to cost, in the units of a pass, on a working set of this shape.
double interior_point_cost(const Context& context, PerSide<std::size_t> shape);

/// The share of that cost which is left on the whole game if it has blocks of zeros, as a band has.
double occupancy(const Context& context);

/// On a working set, which grows if an action outside it does best. Throws NoRoom.
Outcome interior_point(Context& context, PerSide<Actions> working_set);

/// On the whole game, with steps that take it for its approximation. That gains terms as the gap
/// closes, and the method is abandoned if it would need too many.
Outcome interior_point(Context& context, CrossApproximation& approximation);

}  // namespace hannan::solver
