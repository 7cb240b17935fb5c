#include "kernels/pivoting.h"

#include <algorithm>
#include <cmath>

#include "kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pivoting.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hannan::kernels::HWY_NAMESPACE {

double clamp_and_measure_simd(double* row, std::size_t count, double limit,
                              double* column_reaches) {
  double reach = 1;
#pragma omp simd reduction(max : reach)
  for (std::size_t j = 0; j < count; ++j) {
    const double capped = row[j] < limit ? row[j] : limit;
    const double entry = capped > -limit ? capped : -limit;
    const double size = __builtin_fabs(entry);
    const double before = column_reaches[j];
    row[j] = entry;
    column_reaches[j] = size > before ? size : before;
    reach = size > reach ? size : reach;
  }
  return reach;
}

std::size_t largest_magnitude_simd(const double* numbers, std::size_t count) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<double> d;
  const std::size_t whole = count - count % hn::Lanes(d);
  auto largest = hn::Zero(d);
  for (std::size_t j = 0; j < whole; j += hn::Lanes(d))
    largest = hn::Max(largest, hn::Abs(hn::LoadU(d, numbers + j)));
  double best = hn::GetLane(hn::MaxOfLanes(d, largest));
  for (std::size_t j = whole; j < count; ++j) best = std::max(best, std::abs(numbers[j]));
  if (!(best > 0)) return count;
  std::size_t j = 0;
  while (j < whole && hn::AllFalse(d, hn::Eq(hn::Abs(hn::LoadU(d, numbers + j)), hn::Set(d, best))))
    j += hn::Lanes(d);
  while (j < count && std::abs(numbers[j]) != best) ++j;
  return j;
}

double scaled_sizes_simd(const double* line, const double* factors, std::size_t count,
                         double* sizes) {
  double squares = 0;
#pragma omp simd reduction(+ : squares) simdlen(32)
  for (std::size_t j = 0; j < count; ++j) {
    const double size = __builtin_fabs(line[j] * factors[j]);
    sizes[j] = size;
    squares += size * size;
  }
  return squares;
}

std::size_t best_positive_simd(const double* scores, std::size_t count) {
  return best_positive<double>(scores, count);
}
std::size_t steepest_infeasible_simd(Bounded<double> variables, const double* squared_lengths,
                                     double* scratch) {
  return steepest_infeasible<double>(variables, squared_lengths, scratch);
}
std::size_t ratio_test_simd(Bounded<double> variables, const double* rates, double* scratch) {
  return ratio_test<double>(variables, rates, scratch);
}
void subtract_multiple_simd(double* values, double factor, const double* line, std::size_t count) {
  subtract_multiple<double>(values, factor, line, count);
}
void update_sketch_simd(double* sketch, std::size_t stride, const double* factors,
                        const double* line, std::size_t count, double* squared_lengths) {
  update_sketch<double>(sketch, stride, factors, line, count, squared_lengths);
}

}  // namespace hannan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hannan::kernels {

HWY_EXPORT(clamp_and_measure_simd);
HWY_EXPORT(largest_magnitude_simd);
HWY_EXPORT(scaled_sizes_simd);
HWY_EXPORT(best_positive_simd);
HWY_EXPORT(steepest_infeasible_simd);
HWY_EXPORT(ratio_test_simd);
HWY_EXPORT(subtract_multiple_simd);
HWY_EXPORT(update_sketch_simd);

double clamp_and_measure(double* row, std::size_t count, double limit, double* column_reaches) {
  return HWY_DYNAMIC_DISPATCH(clamp_and_measure_simd)(row, count, limit, column_reaches);
}
std::size_t largest_magnitude(const double* numbers, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(largest_magnitude_simd)(numbers, count);
}
double scaled_sizes(const double* line, const double* factors, std::size_t count, double* sizes) {
  return HWY_DYNAMIC_DISPATCH(scaled_sizes_simd)(line, factors, count, sizes);
}
std::size_t best_positive(const double* scores, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(best_positive_simd)(scores, count);
}
std::size_t steepest_infeasible(Bounded<double> variables, const double* squared_lengths,
                                double* scratch) {
  return HWY_DYNAMIC_DISPATCH(steepest_infeasible_simd)(variables, squared_lengths, scratch);
}
std::size_t ratio_test(Bounded<double> variables, const double* rates, double* scratch) {
  return HWY_DYNAMIC_DISPATCH(ratio_test_simd)(variables, rates, scratch);
}
void subtract_multiple(double* values, double factor, const double* line, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(subtract_multiple_simd)(values, factor, line, count);
}
void update_sketch(double* sketch, std::size_t stride, const double* factors, const double* line,
                   std::size_t count, double* squared_lengths) {
  HWY_DYNAMIC_DISPATCH(update_sketch_simd)(sketch, stride, factors, line, count, squared_lengths);
}

}  // namespace hannan::kernels
#endif
