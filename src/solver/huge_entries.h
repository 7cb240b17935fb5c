#pragma once

#include "solver/context.h"

namespace hannan {

/// For a game with entries too large for any precision to pivot on beside the rest, such as 1e99
/// marking forbidden moves: offers strategies from a copy in which those are merely large.
/// True if that settles the game; false, at no cost, if there are no such entries or no room.
bool settle_huge_entries(Context& context,
                         Solution (*solve_copy)(const PayoffMatrix&, const SolveOptions&));

}  // namespace hannan
