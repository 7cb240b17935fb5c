#pragma once

// Games with entries too large to pivot on beside the rest, such as 1e12 or 1e99 marking forbidden
// moves. Those are left out of a copy, or shrunk in it, and what that leaves open is settled last.

#include "solver/context.h"

namespace hannan::solver {

/// Takes the ranks that share the matrix, if any do.
using SolveCopy = Solution (*)(const PayoffMatrix&, const SolveOptions&, Communicator*);

/// The copy is dense and whole, which a large sparse game must never be.
bool has_room_for_copy(const Context& context);

/// Offers strategies from a copy. True if pivoting on the game itself could add nothing; false, at
/// no cost, if there are no such entries or no room.
bool settle_huge_entries(Context& context, SolveCopy solve_copy);

/// The answer once the other steps have ended. If they left the value open at the scale of the
/// payoffs that matter, a small game is solved exactly, and a large one at a finer tolerance.
Solution settled_answer(Context& context, SolveCopy solve_copy);

}  // namespace hannan::solver
