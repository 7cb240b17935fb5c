#include "kernels/projection.h"

#include <algorithm>

#include "kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/projection.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hannan::kernels::HWY_NAMESPACE {

// The sum is convex and piecewise linear in the threshold. So after one step Newton's method rises
// to the root, and has found it once the same coordinates stay positive (Michelot, 1986).
void step_on_simplex_simd(const Stepping point, const double sign, double& threshold, double* gains,
                          double* reflected) {
  constexpr int most_passes = 60;
  const double* from = point.from;
  const double* steps = point.steps;
  double level = threshold;
  double last_slope = 0;
  for (int pass = 0; pass < most_passes; ++pass) {
    double total = 0;
    double slope = 0;
#pragma omp simd reduction(+ : total, slope) simdlen(16)
    for (std::size_t k = 0; k < point.count; ++k) {
      const double step = steps[k];
      const double moved = from[k] + step * (sign * gains[k] - level);
      total += moved > 0 ? moved : 0;
      slope += moved > 0 ? step : 0;
    }
    if (slope == 0) {
      level = sign * gains[0] + (from[0] - 1) / steps[0];
    } else if (slope == last_slope) {
      break;
    } else {
      level += (total - 1) / slope;
    }
    last_slope = slope;
  }
#pragma omp simd
  for (std::size_t k = 0; k < point.count; ++k) {
    const double moved = from[k] + steps[k] * (sign * gains[k] - level);
    const double probability = moved > 0 ? moved : 0;
    reflected[k] = 2 * probability - from[k];
    gains[k] = probability;
  }
  threshold = level;
}

void mix_simd(double share, const double* a, const double* b, std::size_t count, double* out) {
#pragma omp simd
  for (std::size_t k = 0; k < count; ++k) out[k] = share * a[k] + (1 - share) * b[k];
}

}  // namespace hannan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hannan::kernels {

HWY_EXPORT(step_on_simplex_simd);
HWY_EXPORT(mix_simd);

void step_on_simplex(Stepping point, double sign, double& threshold, double* gains,
                     double* reflected) {
  HWY_DYNAMIC_DISPATCH(step_on_simplex_simd)(point, sign, threshold, gains, reflected);
}
void mix(double share, const double* a, const double* b, std::size_t count, double* out) {
  HWY_DYNAMIC_DISPATCH(mix_simd)(share, a, b, count, out);
}

}  // namespace hannan::kernels
#endif
