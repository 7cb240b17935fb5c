#pragma once

#include "hannan/solve.h"
#include "solver/certificate/value_bounds.h"

namespace hannan::solver {

/// Strategies and their bounds, in the user's terms. If the gap is not within tol x `scale`, the
/// status is the reason for stopping, or with none `stalled`.
Solution answer_from(Strategies strategies, const ValueBounds& bounds, long double scale,
                     const Orientation& orientation, const SolveOptions& options,
                     std::optional<Status> stop_reason, Work work);

/// What "converged" promises: a gap within tol x the payoff scale, or the value's last few places.
bool meets_tolerance(const Solution& solution, long double scale);

/// Whether the value is known to tol x its own size or a game's modest entries, if it has any.
bool is_known_beside(std::optional<double> modest, const ValueBounds& bounds, double tol);

/// Gives a stalled answer a note, unless it has one that says why.
Solution explained(Solution solution);

}  // namespace hannan::solver
