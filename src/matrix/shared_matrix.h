#pragma once

#include <memory>

#include "matrix/dense_matrix.h"
#include "support/team.h"

namespace hannan {

/// The matrix with its rows dealt out among the team. Each rank reads its own, and every question
/// is answered to all by one reduction. Throws InputError if the ranks hold different games.
std::unique_ptr<PayoffMatrix> shared_matrix(const DenseMatrix& whole, Team& team);

}  // namespace hannan
