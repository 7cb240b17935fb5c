#pragma once

#include <cstddef>
#include <cstdint>

namespace hannan::kernels {

/// Consecutive rows of the user's matrix, each entry read as entry * scale - shift in double.
template <class Entry>
struct Rows {
  const Entry* entries;
  std::size_t count;
  std::size_t length;
  double scale;
  double shift;
  std::size_t stride = length;
};

/// Sums of products, each with the sum of its terms' magnitudes, which bounds its rounding error.
struct Sums {
  double* values;
  double* magnitudes;
};

/// Tells apart the instruction sets that the kernels may run on, since each rounds in its own way.
double simd_target();

/// Sets each row's minimum and raises each column's maximum. False if an entry is not finite.
bool extremes(const Rows<double>& rows, double* row_minima, double* column_maxima);
bool extremes(const Rows<float>& rows, double* row_minima, double* column_maxima);

/// Lists the columns in which a row is not 0, and returns how many there are.
std::size_t nonzeros(const Rows<double>& rows, std::size_t row, std::uint32_t* columns);
std::size_t nonzeros(const Rows<float>& rows, std::size_t row, std::uint32_t* columns);

/// In one pass, adds x'A to `by_column` and, unless y is null, sets `by_row` to Ay.
void products(const Rows<double>& rows, const double* x, const double* y, Sums by_row,
              Sums by_column);
void products(const Rows<float>& rows, const double* x, const double* y, Sums by_row,
              Sums by_column);

}  // namespace hannan::kernels
