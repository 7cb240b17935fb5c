#pragma once

// The loops of a simplex pivot. Each is written once, for any number type; the overloads for
// double run the same source, vectorised by the compiler for each SIMD target.

#include <cstddef>

namespace hannan::kernels {

/// The number of random projections that estimate an edge's length.
inline constexpr std::size_t sketch_size = 32;
/// Keeps an estimate from being 0.
inline constexpr double least_squared_length = 1e-30;

/// Variables that should be non-negative, each with how far below zero it may stay.
template <class Real>
struct Bounded {
  const Real* values;
  const Real* tolerances;
  std::size_t count;
};

/// Where the largest score is, or `count` if none is positive.
template <class Real>
[[gnu::always_inline]] inline std::size_t best_positive(const Real* scores, std::size_t count) {
  Real best = 0;
#pragma omp simd reduction(max : best)
  for (std::size_t i = 0; i < count; ++i) best = scores[i] > best ? scores[i] : best;
  if (!(best > 0)) return count;
  std::size_t first = count;
#pragma omp simd reduction(min : first)
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t found = scores[i] == best ? i : count;
    first = found < first ? found : first;
  }
  return first;
}

/// The variable that is most negative for the length of its edge, or `count` if all are feasible.
template <class Real>
[[gnu::always_inline]] inline std::size_t steepest_infeasible(const Bounded<Real> variables,
                                                              const Real* squared_lengths,
                                                              Real* scratch) {
#pragma omp simd
  for (std::size_t i = 0; i < variables.count; ++i) {
    const Real value = variables.values[i];
    const Real score = value * value / squared_lengths[i];
    scratch[i] = value < -variables.tolerances[i] ? score : 0;
  }
  return best_positive(scratch, variables.count);
}

/// Harris's ratio test: of the variables that falling at `rates` brings to zero first, give or take
/// their tolerances, the one with the largest rate. `count` if none falls.
template <class Real>
[[gnu::always_inline]] inline std::size_t ratio_test(const Bounded<Real> variables,
                                                     const Real* rates, Real* scratch) {
  Real fastest = 0;
#pragma omp simd reduction(max : fastest)
  for (std::size_t j = 0; j < variables.count; ++j) {
    const Real room = variables.values[j] > 0 ? variables.values[j] : 0;
    const Real speed = rates[j] / (room + variables.tolerances[j]);
    fastest = speed > fastest ? speed : fastest;
  }
  fastest *= 1 - 1e-15;  // rounding must not exclude the variable that set the limit
#pragma omp simd
  for (std::size_t j = 0; j < variables.count; ++j) {
    const Real rate = rates[j];
    scratch[j] = rate >= variables.values[j] * fastest ? rate : 0;
  }
  return best_positive(scratch, variables.count);
}

/// values -= factor * line
template <class Real>
[[gnu::always_inline]] inline void subtract_multiple(Real* values, Real factor, const Real* line,
                                                     std::size_t count) {
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) values[i] -= factor * line[i];
}

/// Subtracts factors[k] * line from each row k of a sketch, and sums the squares of each column.
template <class Real>
[[gnu::always_inline]] inline void update_sketch(Real* sketch, std::size_t stride,
                                                 const Real* factors, const Real* line,
                                                 std::size_t count, Real* squared_lengths) {
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) {
    const Real rate = line[i];
    Real sum = least_squared_length;
#pragma GCC unroll 32
    for (std::size_t k = 0; k < sketch_size; ++k) {
      const Real entry = sketch[k * stride + i] - factors[k] * rate;
      sketch[k * stride + i] = entry;
      sum += entry * entry;
    }
    squared_lengths[i] = sum;
  }
}

/// Clamps a row to +-limit and raises `column_reaches` to its magnitudes.
/// Returns the largest of them, or 1 if that is more.
double clamp_and_measure(double* row, std::size_t count, double limit, double* column_reaches);

/// Where the largest magnitude is, or `count` if all are 0.
std::size_t largest_magnitude(const double* numbers, std::size_t count);
/// Sets `sizes` to the magnitudes of a line's entries times `factors`. Returns their sum of
/// squares.
double scaled_sizes(const double* line, const double* factors, std::size_t count, double* sizes);

std::size_t best_positive(const double* scores, std::size_t count);
std::size_t steepest_infeasible(Bounded<double> variables, const double* squared_lengths,
                                double* scratch);
std::size_t ratio_test(Bounded<double> variables, const double* rates, double* scratch);
void subtract_multiple(double* values, double factor, const double* line, std::size_t count);
void update_sketch(double* sketch, std::size_t stride, const double* factors, const double* line,
                   std::size_t count, double* squared_lengths);

}  // namespace hannan::kernels
