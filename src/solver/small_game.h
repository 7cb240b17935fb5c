#pragma once

#include "hannan/solve.h"
#include "matrix/dense_matrix.h"
#include "support/timekeeper.h"

namespace hannan {

/// As solve_matrix, but a small game first gets a plain simplex with no threads and no set-up.
/// Its answer stands only if the same certificate finds it as good as the finish's would be.
Solution solve_dense(const DenseMatrix& matrix, const Orientation& turn,
                     const SolveOptions& options, Clock::time_point start);

}  // namespace hannan
