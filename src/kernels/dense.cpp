#include "kernels/dense.h"

#include <algorithm>
#include <array>
#include <limits>

#include "kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/dense.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hannan::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each loop is written for a vector type D and run twice: on full vectors, then on single lanes
// for the end of a row, since the user's rows are not padded.
using Full = hn::ScalableTag<double>;
using Single = hn::CappedTag<double, 1>;
constexpr std::size_t group = 4;

struct Span {
  std::size_t begin;
  std::size_t end;
};

HWY_INLINE std::size_t whole_vectors(std::size_t length) {
  return length - length % hn::Lanes(Full());
}

template <class D, class Entry>
HWY_INLINE hn::Vec<D> read(D d, const Rows<Entry>& rows, std::size_t row, std::size_t column) {
  const Entry* at = rows.entries + row * rows.stride + column;
  const auto scale = hn::Set(d, rows.scale);
  const auto shift = hn::Set(d, rows.shift);
  if constexpr (sizeof(Entry) == sizeof(double)) {
    return hn::MulSub(hn::LoadU(d, at), scale, shift);
  } else {
    return hn::MulSub(hn::PromoteTo(d, hn::LoadU(hn::Rebind<Entry, D>(), at)), scale, shift);
  }
}

template <std::size_t Count, class D, class Entry>
HWY_INLINE bool extremes_of(D d, const Rows<Entry> rows, std::size_t first, Span span,
                            double* row_minima, double* column_maxima) {
  hn::Vec<D> minima[Count];
  hn::Vec<D> poison[Count];  // 0 times an infinity or a NaN is a NaN
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
    minima[k] = hn::Set(d, row_minima[first + k]);
    poison[k] = hn::Zero(d);
  }
  for (std::size_t j = span.begin; j < span.end; j += hn::Lanes(d)) {
    auto maxima = hn::LoadU(d, column_maxima + j);
    HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
      const auto entries = read(d, rows, first + k, j);
      minima[k] = hn::Min(minima[k], entries);
      maxima = hn::Max(maxima, entries);
      poison[k] = hn::MulAdd(entries, hn::Zero(d), poison[k]);
    }
    hn::StoreU(maxima, d, column_maxima + j);
  }
  auto total = hn::Zero(d);
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
    row_minima[first + k] = hn::GetLane(hn::MinOfLanes(d, minima[k]));
    total = hn::Add(total, poison[k]);
  }
  return hn::AllTrue(d, hn::Eq(total, hn::Zero(d)));
}

template <std::size_t Count, class Entry>
HWY_INLINE bool extremes_of(const Rows<Entry>& rows, std::size_t first, double* row_minima,
                            double* column_maxima) {
  const std::size_t whole = whole_vectors(rows.length);
  return (whole == 0 ||
          extremes_of<Count>(Full(), rows, first, {0, whole}, row_minima, column_maxima)) &&
         extremes_of<Count>(Single(), rows, first, {whole, rows.length}, row_minima, column_maxima);
}

template <class Entry>
HWY_INLINE bool all_extremes(const Rows<Entry>& rows, double* row_minima, double* column_maxima) {
  std::fill_n(row_minima, rows.count, std::numeric_limits<double>::infinity());
  std::size_t row = 0;
  for (; row + group <= rows.count; row += group) {
    if (!extremes_of<group>(rows, row, row_minima, column_maxima)) return false;
  }
  for (; row < rows.count; ++row) {
    if (!extremes_of<1>(rows, row, row_minima, column_maxima)) return false;
  }
  return true;
}

template <std::size_t Count, class D, class Entry>
HWY_INLINE void dot_rows(D d, const Rows<Entry> rows, std::size_t first, Span span, const double* y,
                         Sums by_row) {
  if (span.begin == span.end) return;
  hn::Vec<D> values[Count];
  hn::Vec<D> magnitudes[Count];
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) values[k] = magnitudes[k] = hn::Zero(d);
  for (std::size_t j = span.begin; j < span.end; j += hn::Lanes(d)) {
    const auto weights = hn::LoadU(d, y + j);
    HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
      const auto entries = read(d, rows, first + k, j);
      values[k] = hn::MulAdd(entries, weights, values[k]);
      magnitudes[k] = hn::MulAdd(hn::Abs(entries), weights, magnitudes[k]);
    }
  }
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
    by_row.values[first + k] += hn::GetLane(hn::SumOfLanes(d, values[k]));
    by_row.magnitudes[first + k] += hn::GetLane(hn::SumOfLanes(d, magnitudes[k]));
  }
}

template <std::size_t Count, class D, class Entry>
HWY_INLINE void add_rows(D d, const Rows<Entry> rows, const std::size_t* which, Span span,
                         const double* x, Sums by_column) {
  hn::Vec<D> weights[Count];
  HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) weights[k] = hn::Set(d, x[which[k]]);
  for (std::size_t j = span.begin; j < span.end; j += hn::Lanes(d)) {
    auto values = hn::LoadU(d, by_column.values + j);
    auto magnitudes = hn::LoadU(d, by_column.magnitudes + j);
    HANNAN_UNROLL for (std::size_t k = 0; k < Count; ++k) {
      const auto entries = read(d, rows, which[k], j);
      values = hn::MulAdd(entries, weights[k], values);
      magnitudes = hn::MulAdd(hn::Abs(entries), weights[k], magnitudes);
    }
    hn::StoreU(values, d, by_column.values + j);
    hn::StoreU(magnitudes, d, by_column.magnitudes + j);
  }
}

template <std::size_t Count, class Entry>
HWY_INLINE void dot_rows(const Rows<Entry>& rows, std::size_t first, const double* y, Sums by_row) {
  const std::size_t whole = whole_vectors(rows.length);
  std::fill_n(by_row.values + first, Count, 0.0);
  std::fill_n(by_row.magnitudes + first, Count, 0.0);
  dot_rows<Count>(Full(), rows, first, {0, whole}, y, by_row);
  dot_rows<Count>(Single(), rows, first, {whole, rows.length}, y, by_row);
}

template <std::size_t Count, class Entry>
HWY_INLINE void add_rows(const Rows<Entry>& rows, const std::size_t* which, const double* x,
                         Sums by_column) {
  const std::size_t whole = whole_vectors(rows.length);
  add_rows<Count>(Full(), rows, which, {0, whole}, x, by_column);
  add_rows<Count>(Single(), rows, which, {whole, rows.length}, x, by_column);
}

template <class Entry>
HWY_INLINE void both_products(const Rows<Entry>& rows, const double* x, const double* y,
                              Sums by_row, Sums by_column) {
  std::array<std::size_t, group> played{};  // rows of weight 0 skip the second half
  std::size_t waiting = 0;
  for (std::size_t row = 0; row < rows.count; ++row) {
    if (y != nullptr && row >= rows.count - rows.count % group) {
      dot_rows<1>(rows, row, y, by_row);
    } else if (y != nullptr && row % group == 0) {
      dot_rows<group>(rows, row, y, by_row);
    }
    played[waiting] = row;
    waiting += x[row] != 0 ? 1 : 0;
    if (waiting == group) {
      add_rows<group>(rows, played.data(), x, by_column);
      waiting = 0;
    }
  }
  for (std::size_t k = 0; k < waiting; ++k) add_rows<1>(rows, &played[k], x, by_column);
}

template <class Entry>
HWY_INLINE std::size_t nonzeros_of(const Rows<Entry> rows, std::size_t row,
                                   std::uint32_t* columns) {
  const Full d;
  const std::size_t whole = whole_vectors(rows.length);
  std::size_t count = 0;
  for (std::size_t first = 0; first < rows.length; first += hn::Lanes(d)) {
    if (first < whole && hn::AllTrue(d, hn::Eq(read(d, rows, row, first), hn::Zero(d)))) continue;
    for (std::size_t j = first; j < std::min(first + hn::Lanes(d), rows.length); ++j) {
      columns[count] = static_cast<std::uint32_t>(j);
      count += hn::GetLane(read(Single(), rows, row, j)) != 0 ? 1 : 0;
    }
  }
  return count;
}

std::size_t nonzeros_double(const Rows<double>& rows, std::size_t row, std::uint32_t* columns) {
  return nonzeros_of(rows, row, columns);
}
std::size_t nonzeros_float(const Rows<float>& rows, std::size_t row, std::uint32_t* columns) {
  return nonzeros_of(rows, row, columns);
}
double own_target() { return HWY_TARGET; }
bool extremes_double(const Rows<double>& rows, double* row_minima, double* column_maxima) {
  return all_extremes(rows, row_minima, column_maxima);
}
bool extremes_float(const Rows<float>& rows, double* row_minima, double* column_maxima) {
  return all_extremes(rows, row_minima, column_maxima);
}
void products_double(const Rows<double>& rows, const double* x, const double* y, Sums by_row,
                     Sums by_column) {
  both_products(rows, x, y, by_row, by_column);
}
void products_float(const Rows<float>& rows, const double* x, const double* y, Sums by_row,
                    Sums by_column) {
  both_products(rows, x, y, by_row, by_column);
}

}  // namespace hannan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hannan::kernels {

HWY_EXPORT(own_target);
HWY_EXPORT(nonzeros_double);
HWY_EXPORT(nonzeros_float);
HWY_EXPORT(extremes_double);
HWY_EXPORT(extremes_float);
HWY_EXPORT(products_double);
HWY_EXPORT(products_float);

double simd_target() { return HWY_DYNAMIC_DISPATCH(own_target)(); }
std::size_t nonzeros(const Rows<double>& rows, std::size_t row, std::uint32_t* columns) {
  return HWY_DYNAMIC_DISPATCH(nonzeros_double)(rows, row, columns);
}
std::size_t nonzeros(const Rows<float>& rows, std::size_t row, std::uint32_t* columns) {
  return HWY_DYNAMIC_DISPATCH(nonzeros_float)(rows, row, columns);
}
bool extremes(const Rows<double>& rows, double* row_minima, double* column_maxima) {
  return HWY_DYNAMIC_DISPATCH(extremes_double)(rows, row_minima, column_maxima);
}
bool extremes(const Rows<float>& rows, double* row_minima, double* column_maxima) {
  return HWY_DYNAMIC_DISPATCH(extremes_float)(rows, row_minima, column_maxima);
}
void products(const Rows<double>& rows, const double* x, const double* y, Sums by_row,
              Sums by_column) {
  HWY_DYNAMIC_DISPATCH(products_double)(rows, x, y, by_row, by_column);
}
void products(const Rows<float>& rows, const double* x, const double* y, Sums by_row,
              Sums by_column) {
  HWY_DYNAMIC_DISPATCH(products_float)(rows, x, y, by_row, by_column);
}

}  // namespace hannan::kernels
#endif
