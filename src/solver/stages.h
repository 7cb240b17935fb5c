#pragma once

#include "solver/context.h"

namespace hannan::solver {

/// Takes the stages in turn until one settles the game, or the monitor stops the solve. Each is
/// given up once it has cost what the next is likely to. Returns a note if it fell short, or "".
std::string run_stages(Context& context, const Solution* start, const Orientation& orientation);

}  // namespace hannan::solver
