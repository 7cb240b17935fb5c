#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace hannan::kernels {

/// Sets out[k] to the product of `vector` with others[k], which is as long.
void dots(std::span<const double> vector, std::span<const double* const> others, double* out);

/// One pass of Gram-Schmidt: removes the parts along orthonormal axes, and adds their sizes to
/// `coordinates`.
void remove_parts(std::span<double> vector, std::span<const std::vector<double>> axes,
                  double* coordinates);

}  // namespace hannan::kernels
