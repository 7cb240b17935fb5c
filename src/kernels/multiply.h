#pragma once

#include <cstddef>
#include <span>

namespace hannan::kernels {

/// Rows of `right` and `out` are read in whole multiples of this many entries.
inline constexpr std::size_t multiply_columns = 8;

/// A matrix product does this many multiplications in the time of one memory access.
inline constexpr std::size_t products_an_access = 16;

/// out += left * right, where left is rows x depth with any strides.
template <class Real>
struct Product {
  std::size_t rows;
  std::size_t depth;
  std::size_t columns;  ///< a multiple of multiply_columns
  const Real* left;
  std::size_t left_row_stride;
  std::size_t left_depth_stride;
  const Real* right;
  std::size_t right_stride;
  Real* out;
  std::size_t out_stride;
};

/// The plain loop, for number types that have no SIMD.
template <class Real>
void multiply_add(const Product<Real>& p) {
  for (std::size_t i = 0; i < p.rows; ++i) {
    for (std::size_t k = 0; k < p.depth; ++k) {
      const Real factor = p.left[i * p.left_row_stride + k * p.left_depth_stride];
      if (factor == 0) continue;
      for (std::size_t j = 0; j < p.columns; ++j) {
        p.out[i * p.out_stride + j] += factor * p.right[k * p.right_stride + j];
      }
    }
  }
}

void multiply_add(const Product<double>& p);

/// Adds each row's product with v to `out`. The length of v is a multiple of multiply_columns.
void add_row_dots(const double* rows, std::size_t stride, std::span<const double> v,
                  std::span<double> out);

/// out = factor * from, which may be the same place. `count` is a multiple of multiply_columns.
void scale_into(double* out, double factor, const double* from, std::size_t count);

/// In one pass over a matrix A with a row for each of x, adds x'A to `by_column` and sets `by_row`
/// to Ay. Its rows are as long as y, which is a multiple of multiply_columns.
void multiply_both_ways(const double* entries, std::span<const double> x, std::span<const double> y,
                        double* by_row, double* by_column);

}  // namespace hannan::kernels
