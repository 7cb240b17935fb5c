// Crout's LU by blocks, so that nearly all of it is the SIMD matrix product. Eigen's is compiled
// for the oldest processors only, and is several times slower.

#include "linalg/lu.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/buffer.h"
#include "base/vectors.h"
#include "kernels/multiply.h"

namespace hannan::linalg {

bool solve_by_lu(std::span<double> right,
                 const std::function<void(std::size_t, double*)>& write_row, RunControl& run) {
  const std::size_t size = right.size();
  constexpr std::size_t block = kernels::multiply_columns;
  const std::size_t width = round_up(size, block);
  const std::size_t stride = padded_stride<double>(size);
  std::vector<double, LineAllocator<double>> entries(size * stride);  // L is stored negated
  const auto lu = [&](std::size_t i) { return entries.data() + i * stride; };
  for (std::size_t i = 0; i < size; ++i) write_row(i, lu(i));

  // Applies the pivots from `first` to `top` to the rows from `top` to `bottom`, in some columns.
  const auto eliminate = [&](std::size_t first, std::size_t top, std::size_t bottom,
                             std::size_t left, std::size_t right) {
    kernels::multiply_add(kernels::Product<double>{bottom - top, top - first, right - left,
                                                   lu(top) + first, stride, 1, lu(first) + left,
                                                   stride, lu(top) + left, stride});
  };
  for (std::size_t begin = 0; begin < size; begin += block) {
    const std::size_t end = std::min(begin + block, size);
    run.count(2 * begin * (size - begin));
    eliminate(0, begin, size, begin, begin + block);
    for (std::size_t k = begin; k < end; ++k) {
      std::size_t best = k;
      for (std::size_t i = k; i < size; ++i)
        best = std::abs(lu(i)[k]) > std::abs(lu(best)[k]) ? i : best;
      if (!(std::abs(lu(best)[k]) > 0)) return false;
      if (best != k) std::swap_ranges(lu(k), lu(k) + size, lu(best));
      std::swap(right[k], right[best]);
      const double scale = -1 / lu(k)[k];
      for (std::size_t i = k + 1; i < size; ++i) {
        const double factor = lu(i)[k] *= scale;
        for (std::size_t j = k + 1; j < end; ++j) lu(i)[j] += factor * lu(k)[j];
      }
    }
    eliminate(0, begin, end, begin + block, width);
    for (std::size_t i = begin + 1; i < end; ++i) eliminate(begin, i, i + 1, begin + block, width);
  }
  for (std::size_t i = 0; i < size; ++i) right[i] += dot({lu(i), i}, right);
  for (std::size_t i = size; i-- > 0;)
    right[i] = (right[i] - dot(right.subspan(i + 1), {lu(i) + i + 1, size - i - 1})) / lu(i)[i];
  return true;
}

}  // namespace hannan::linalg
