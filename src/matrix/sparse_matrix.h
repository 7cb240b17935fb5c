#pragma once

#include <memory>

#include "hannan/matrix.h"
#include "matrix/payoff_matrix.h"
#include "support/threads.h"

namespace hannan {

/// Reads the user's arrays in place. Throws InputError if they are not a sparse matrix's.
std::unique_ptr<PayoffMatrix> sparse_matrix(const SparseView& view, const Orientation& turn,
                                            Threads threads);

}  // namespace hannan
