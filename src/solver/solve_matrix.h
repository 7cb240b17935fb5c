#pragma once

#include "hannan/solve.h"
#include "matrix/payoff_matrix.h"
#include "support/team.h"
#include "support/timekeeper.h"

namespace hannan {

/// The one solver, for any kind of matrix. The options have been checked.
Solution solve_matrix(const PayoffMatrix& matrix, const Orientation& turn,
                      const SolveOptions& options, Team& team, Clock::time_point start);

}  // namespace hannan
