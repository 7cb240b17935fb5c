#pragma once

#include "solver/context.h"

namespace hannan::solver {

/// Adds to some new actions of a working set each reply that costs one of them a marker, and so on
/// for those. Without its threat a forbidden move looks good, and pivoting strays far to play it.
/// `present` marks what is in the set already. It does nothing unless the context has markers.
void add_threats(const Context& context, PerSide<Actions>& actions,
                 PerSide<std::vector<bool>> present = {});

}  // namespace hannan::solver
