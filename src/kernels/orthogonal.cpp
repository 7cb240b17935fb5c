#include "kernels/orthogonal.h"

#include <array>

#include "kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/orthogonal.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hannan::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Several vectors at once, so that no sum waits for its last addition.
constexpr std::size_t group = 4;

template <std::size_t Count>
HWY_INLINE void dot_group(std::span<const double> vector, const double* const* others,
                          double* out) {
  const hn::ScalableTag<double> d;
  hn::Vec<decltype(d)> sums[Count];
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) sums[k] = hn::Zero(d);
  std::size_t j = 0;
  for (; j + hn::Lanes(d) <= vector.size(); j += hn::Lanes(d)) {
    const auto numbers = hn::LoadU(d, &vector[j]);
    HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
      sums[k] = hn::MulAdd(numbers, hn::LoadU(d, others[k] + j), sums[k]);
    }
  }
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
    double sum = hn::GetLane(hn::SumOfLanes(d, sums[k]));
    for (std::size_t i = j; i < vector.size(); ++i) sum += vector[i] * others[k][i];
    out[k] = sum;
  }
}

template <std::size_t Count>
HWY_INLINE void remove_group(std::span<double> vector, const std::vector<double>* axes,
                             double* coordinates) {
  std::array<const double*, Count> along{};
  std::array<double, Count> parts{};
  for (std::size_t k = 0; k < Count; ++k) along[k] = axes[k].data();
  dot_group<Count>(vector, along.data(), parts.data());
  if (parts == std::array<double, Count>{}) return;
  double* HWY_RESTRICT numbers = vector.data();
  for (std::size_t j = 0; j < vector.size(); ++j) {
    double sum = 0;
    HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) sum += parts[k] * along[k][j];
    numbers[j] -= sum;
  }
  for (std::size_t k = 0; k < Count; ++k) coordinates[k] += parts[k];
}

void all_dots(std::span<const double> vector, std::span<const double* const> others, double* out) {
  std::size_t k = 0;
  for (; k + group <= others.size(); k += group) dot_group<group>(vector, &others[k], out + k);
  for (; k < others.size(); ++k) dot_group<1>(vector, &others[k], out + k);
}

void remove_all(std::span<double> vector, std::span<const std::vector<double>> axes,
                double* coordinates) {
  std::size_t k = 0;
  for (; k + group <= axes.size(); k += group)
    remove_group<group>(vector, &axes[k], coordinates + k);
  for (; k < axes.size(); ++k) remove_group<1>(vector, &axes[k], coordinates + k);
}

}  // namespace hannan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hannan::kernels {

HWY_EXPORT(all_dots);
HWY_EXPORT(remove_all);

void dots(std::span<const double> vector, std::span<const double* const> others, double* out) {
  HWY_DYNAMIC_DISPATCH(all_dots)(vector, others, out);
}

void remove_parts(std::span<double> vector, std::span<const std::vector<double>> axes,
                  double* coordinates) {
  HWY_DYNAMIC_DISPATCH(remove_all)(vector, axes, coordinates);
}

}  // namespace hannan::kernels
#endif
