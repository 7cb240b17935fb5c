#include "kernels/both_ways.h"

#include "kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/both_ways.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hannan::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <std::size_t Count>
HWY_INLINE void some_rows(const double* entries, const double* x, std::span<const double> y,
                          double* by_row, double* by_column) {
  const hn::ScalableTag<double> d;
  hn::Vec<decltype(d)> weights[Count];
  hn::Vec<decltype(d)> sums[Count];
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
    weights[k] = hn::Set(d, x[k]);
    sums[k] = hn::Zero(d);
  }
  for (std::size_t j = 0; j < y.size(); j += hn::Lanes(d)) {
    const auto across = hn::LoadU(d, &y[j]);
    auto total = hn::LoadU(d, by_column + j);
    HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
      const auto row = hn::LoadU(d, entries + k * y.size() + j);
      sums[k] = hn::MulAdd(row, across, sums[k]);
      total = hn::MulAdd(row, weights[k], total);
    }
    hn::StoreU(total, d, by_column + j);
  }
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
    by_row[k] = hn::GetLane(hn::SumOfLanes(d, sums[k]));
  }
}

void all_rows(const double* entries, std::span<const double> x, std::span<const double> y,
              double* by_row, double* by_column) {
  constexpr std::size_t group = 4;
  std::size_t i = 0;
  for (; i + group <= x.size(); i += group)
    some_rows<group>(entries + i * y.size(), &x[i], y, by_row + i, by_column);
  for (; i < x.size(); ++i) some_rows<1>(entries + i * y.size(), &x[i], y, by_row + i, by_column);
}

}  // namespace hannan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hannan::kernels {

HWY_EXPORT(all_rows);

void multiply_both_ways(const double* entries, std::span<const double> x, std::span<const double> y,
                        double* by_row, double* by_column) {
  HWY_DYNAMIC_DISPATCH(all_rows)(entries, x, y, by_row, by_column);
}

}  // namespace hannan::kernels
#endif
