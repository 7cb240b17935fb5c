#pragma once

#include <cstddef>
#include <span>

namespace hannan::kernels {

/// In one pass over a matrix A with a row for each of x, adds x'A to `by_column` and sets `by_row`
/// to Ay. Its rows are as long as y, which is a multiple of multiply_columns.
void multiply_both_ways(const double* entries, std::span<const double> x, std::span<const double> y,
                        double* by_row, double* by_column);

}  // namespace hannan::kernels
