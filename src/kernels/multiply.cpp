#include "kernels/multiply.h"

#include <algorithm>

#include "kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/multiply.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hannan::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The solver's factors are thin and already contiguous, so nothing is packed: a tile of the result
// stays in registers, and a panel of `right` in the second-level cache.
using D = hn::ScalableTag<double>;
constexpr std::size_t lanes = hn::MaxLanes(D());
constexpr std::size_t tile_rows = 6;
constexpr std::size_t tile_vectors = lanes == 8 ? 4 : 2;  // 32 registers, or 16
constexpr std::size_t panel_depth = 128;
constexpr std::size_t panel_entries = 32'768;

template <std::size_t Rows, std::size_t Vectors>
HWY_INLINE void tile(const Product<double>& p, std::size_t row, std::size_t column) {
  const D d;
  const double* left = p.left + row * p.left_row_stride;
  const double* right = p.right + column;
  double* out = p.out + row * p.out_stride + column;
  const std::size_t out_stride = p.out_stride;
  hn::Vec<D> sums[Rows][Vectors];
  HANNAN_UNROLL for (std::size_t i = 0; i < Rows; ++i) {
    HANNAN_UNROLL for (std::size_t v = 0; v < Vectors; ++v) {
      sums[i][v] = hn::Zero(d);
      if constexpr (Rows > 1) __builtin_prefetch(out + i * out_stride + v * lanes, 1);
    }
  }
  for (std::size_t k = 0; k < p.depth; ++k) {
    hn::Vec<D> entries[Vectors];
    HANNAN_UNROLL for (std::size_t v = 0; v < Vectors; ++v) {
      entries[v] = hn::LoadU(d, right + v * lanes);
    }
    HANNAN_UNROLL for (std::size_t i = 0; i < Rows; ++i) {
      const auto factor = hn::Set(d, left[i * p.left_row_stride]);
      HANNAN_UNROLL for (std::size_t v = 0; v < Vectors; ++v) {
        sums[i][v] = hn::MulAdd(factor, entries[v], sums[i][v]);
      }
    }
    left += p.left_depth_stride;
    right += p.right_stride;
  }
  HANNAN_UNROLL for (std::size_t i = 0; i < Rows; ++i) {
    HANNAN_UNROLL for (std::size_t v = 0; v < Vectors; ++v) {
      double* at = out + i * out_stride + v * lanes;
      hn::StoreU(hn::Add(hn::LoadU(d, at), sums[i][v]), d, at);
    }
  }
}

template <std::size_t Rows, std::size_t Vectors>
HWY_INLINE void strip(const Product<double>& p, std::size_t row, std::size_t column) {
  for (; column + Vectors * lanes <= p.columns; column += Vectors * lanes) {
    tile<Rows, Vectors>(p, row, column);
  }
  if constexpr (Vectors > 1) strip<Rows, Vectors / 2>(p, row, column);
}

HWY_INLINE void panel(const Product<double>& p) {
  std::size_t row = 0;
  for (; row + tile_rows <= p.rows; row += tile_rows) strip<tile_rows, tile_vectors>(p, row, 0);
  for (; row + 2 <= p.rows; row += 2) strip<2, 4>(p, row, 0);
  if (row < p.rows) strip<1, 8>(p, row, 0);
}

void multiply_panels(const Product<double>& p) {
  constexpr std::size_t step = 8 * multiply_columns;
  for (std::size_t k = 0; k < p.depth; k += panel_depth) {
    Product<double> part = p;
    part.depth = std::min(panel_depth, p.depth - k);
    part.left += k * p.left_depth_stride;
    const std::size_t width = p.columns * part.depth <= panel_entries
                                  ? p.columns
                                  : panel_entries / part.depth / step * step;
    for (std::size_t column = 0; column < p.columns; column += width) {
      part.columns = std::min(width, p.columns - column);
      part.right = p.right + k * p.right_stride + column;
      part.out = p.out + column;
      panel(part);
    }
  }
}

template <std::size_t Count>
HWY_INLINE void rows_both_ways(const double* entries, const double* x, std::span<const double> y,
                               double* by_row, double* by_column) {
  const D d;
  hn::Vec<D> weights[Count];
  hn::Vec<D> sums[Count];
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

void all_both_ways(const double* entries, std::span<const double> x, std::span<const double> y,
                   double* by_row, double* by_column) {
  constexpr std::size_t group = 4;
  std::size_t i = 0;
  for (; i + group <= x.size(); i += group)
    rows_both_ways<group>(entries + i * y.size(), &x[i], y, by_row + i, by_column);
  for (; i < x.size(); ++i)
    rows_both_ways<1>(entries + i * y.size(), &x[i], y, by_row + i, by_column);
}

template <std::size_t Count>
HWY_INLINE void dots_of(const double* rows, std::size_t stride, std::span<const double> v,
                        double* out) {
  const D d;
  hn::Vec<D> sums[Count];
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) sums[k] = hn::Zero(d);
  for (std::size_t j = 0; j < v.size(); j += hn::Lanes(d)) {
    const auto across = hn::LoadU(d, &v[j]);
    HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
      sums[k] = hn::MulAdd(hn::LoadU(d, rows + k * stride + j), across, sums[k]);
    }
  }
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
    out[k] += hn::GetLane(hn::SumOfLanes(d, sums[k]));
  }
}

void all_row_dots(const double* rows, std::size_t stride, std::span<const double> v,
                  std::span<double> out) {
  constexpr std::size_t group = 4;
  std::size_t i = 0;
  for (; i + group <= out.size(); i += group) dots_of<group>(rows + i * stride, stride, v, &out[i]);
  for (; i < out.size(); ++i) dots_of<1>(rows + i * stride, stride, v, &out[i]);
}

void scale_all(double* out, double factor, const double* from, std::size_t count) {
  const D d;
  for (std::size_t j = 0; j < count; j += hn::Lanes(d))
    hn::StoreU(hn::Mul(hn::Set(d, factor), hn::LoadU(d, from + j)), d, out + j);
}

}  // namespace hannan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hannan::kernels {

HWY_EXPORT(multiply_panels);
HWY_EXPORT(all_both_ways);
HWY_EXPORT(all_row_dots);
HWY_EXPORT(scale_all);

void multiply_add(const Product<double>& p) { HWY_DYNAMIC_DISPATCH(multiply_panels)(p); }
void add_row_dots(const double* rows, std::size_t stride, std::span<const double> v,
                  std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(all_row_dots)(rows, stride, v, out);
}
void scale_into(double* out, double factor, const double* from, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(scale_all)(out, factor, from, count);
}
void multiply_both_ways(const double* entries, std::span<const double> x, std::span<const double> y,
                        double* by_row, double* by_column) {
  HWY_DYNAMIC_DISPATCH(all_both_ways)(entries, x, y, by_row, by_column);
}

}  // namespace hannan::kernels
#endif
