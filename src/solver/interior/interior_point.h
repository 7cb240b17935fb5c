#pragma once

// The finish whose cost does not depend on the conditioning: some tens of factorisations. It
// follows the central path of a working set, which takes in violators and lets go of the actions
// that have fallen far behind.

#include "solver/context.h"

namespace hannan::solver {

/// What the method is likely to cost, in the units of a pass, on a working set of this shape.
double interior_point_cost(const Context& context, PerSide<std::size_t> shape);

/// Starts near Context::guess, and leaves its last point there. Throws NoRoom.
Outcome interior_point(Context& context, PerSide<Actions> working_set);

}  // namespace hannan::solver
