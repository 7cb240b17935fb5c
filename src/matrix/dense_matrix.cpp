#include "matrix/dense_matrix.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "hannan/error.h"

namespace hannan::matrix {
namespace {

/// A scattered read costs about as much as this many consecutive ones.
constexpr std::size_t gather_cost = 12;

/// Empty if reading whole rows is the quicker way.
Actions support_if_sparse(const std::vector<double>& y) {
  Actions support;
  for (std::size_t j = 0; j < y.size(); ++j) {
    if (y[j] == 0) continue;
    support.push_back(j);
    if (support.size() * gather_cost > y.size()) return {};
  }
  return support;
}

template <class Entry>
void gather_dots(const kernels::Rows<Entry>& rows, const std::vector<double>& y,
                 const Actions& support, kernels::Sums by_row) {
  for (std::size_t i = 0; i < rows.count; ++i) {
    double value = 0;
    double magnitude = 0;
    for (const std::size_t j : support) {
      const double term = (rows.entries[i * rows.stride + j] * rows.scale - rows.shift) * y[j];
      value += term;
      magnitude += std::abs(term);
    }
    by_row.values[i] = value;
    by_row.magnitudes[i] = magnitude;
  }
}

}  // namespace

DenseMatrix::DenseMatrix(const MatrixView& view, const Orientation& orientation, Threads threads,
                         std::size_t stride)
    : entries_(view.entries),
      rows_(orientation.shape[row_side]),
      columns_(orientation.shape[column_side]),
      stride_(stride != 0 ? stride : columns_),
      sign_(orientation.users_sign),
      transposed_(orientation.users_row_side == column_side),
      threads_(threads) {
  if (std::visit([](const auto* entries) { return entries == nullptr; }, entries_))
    throw InputError("the payoff matrix's entries are a null pointer");
}

DenseMatrix DenseMatrix::share(std::size_t begin, std::size_t end) const {
  DenseMatrix part = *this;
  part.first_row_ += begin;
  part.rows_ = end - begin;
  return part;
}

std::size_t DenseMatrix::parts_for(std::size_t work) const {
  return std::max<std::size_t>(1, std::min(threads_.parts_for(work), rows_));
}

void DenseMatrix::extremes(double* row_minima, double* column_maxima) const {
  const std::size_t parts = parts_for(rows_ * columns_);
  std::vector<double> others((parts - 1) * columns_, std::numeric_limits<double>::lowest());
  std::atomic<bool> finite = true;
  Threads::split(rows_, parts, [&](std::size_t part, std::size_t begin, std::size_t end) {
    double* maxima = part == 0 ? column_maxima : &others[(part - 1) * columns_];
    with_rows(begin, end, {}, [&](const auto& rows) {
      if (!kernels::extremes(rows, row_minima + begin, maxima)) finite = false;
    });
  });
  if (!finite) refuse_first_bad_entry();
  for (std::size_t first = 0; first < others.size(); first += columns_) {
    for (std::size_t j = 0; j < columns_; ++j)
      column_maxima[j] = std::max(column_maxima[j], others[first + j]);
  }
}

void DenseMatrix::refuse_first_bad_entry() const {
  with_rows(0, rows_, {}, [&](const auto& rows) {
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t j = 0; j < columns_; ++j) {
        const double entry = rows.entries[i * stride_ + j];
        if (std::isfinite(entry)) continue;
        refuse_payoff(transposed_ ? j : first_row_ + i, transposed_ ? first_row_ + i : j, entry);
      }
    }
  });
}

std::size_t DenseMatrix::pricing_cost(std::size_t support) const {
  constexpr std::size_t vectors = 50;  // the work on each action, beside its entries
  return std::min(pass_cost(), support * (gather_cost * rows_ / 2 + columns_)) +
         vectors * (rows_ + columns_);
}

MatrixStats DenseMatrix::stats() const {
  std::vector<double> both(rows_ + columns_, std::numeric_limits<double>::lowest());
  extremes(both.data(), &both[rows_]);
  return stats_of(std::span(both).first(rows_), std::span(both).last(columns_));
}

void DenseMatrix::block(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
                        AffineScaling scaling, double* out, std::size_t stride) const {
  const std::size_t parts = threads_.parts_for(4 * rows.size() * columns.size());
  Threads::split(rows.size(), parts, [&](std::size_t, std::size_t begin, std::size_t end) {
    with_rows(0, rows_, scaling, [&](const auto all) {
      for (std::size_t i = begin; i < end; ++i) {
        const auto* row = all.entries + rows[i] * all.stride;
        // The hardware cannot foresee the next row, nor follow columns that come in any order.
        if (i + 1 < end && columns.size() * gather_cost > columns_) {
          for (std::size_t j = 0; j < columns_; j += cache_line / sizeof(*row))
            __builtin_prefetch(all.entries + rows[i + 1] * all.stride + j);
        }
        for (std::size_t j = 0; j < columns.size(); ++j)
          out[i * stride + j] = row[columns[j]] * all.scale - all.shift;
      }
    });
  });
}

void DenseMatrix::products(const Strategies& strategies, AffineScaling scaling,
                           Payoffs& out) const {
  const std::vector<double>& y = strategies[column_side];
  const Actions few_columns = support_if_sparse(y);
  const bool gather = !few_columns.empty();
  const std::size_t parts =
      parts_for(rows_ * (gather ? 4 * gather_cost * few_columns.size() : columns_));
  out.reset({rows_, parts * columns_});
  Threads::split(rows_, parts, [&](std::size_t part, std::size_t begin, std::size_t end) {
    with_rows(begin, end, scaling, [&](const auto& rows) {
      const kernels::Sums by_row = out.from(row_side, begin);
      if (gather) gather_dots(rows, y, few_columns, by_row);
      kernels::products(rows, strategies[row_side].data() + begin, gather ? nullptr : y.data(),
                        by_row, out.from(column_side, part * columns_));
    });
  });
  out.fold_columns(columns_);
}

// The usual entry is taken to be the one that the scaling makes 0.
std::optional<SparseEntries> DenseMatrix::sparse_entries(
    AffineScaling scaling, const std::function<bool(double)>& few_enough) const {
  constexpr std::size_t trial_rows = 8;
  if (std::max(rows_, columns_) >= UINT32_MAX) return std::nullopt;
  SparseEntries entries;
  std::vector<std::uint32_t> places(columns_);
  return with_rows(0, rows_, scaling, [&](const auto& rows) -> std::optional<SparseEntries> {
    std::size_t found = 0;
    for (std::size_t k = 0; k < trial_rows; ++k)
      found += kernels::nonzeros(rows, (2 * k + 1) * rows_ / (2 * trial_rows), places.data());
    if (!few_enough(static_cast<double>(found * rows_) / trial_rows)) return std::nullopt;
    for (std::uint32_t i = 0; i < rows_; ++i) {
      for (const std::uint32_t j :
           std::span(places).first(kernels::nonzeros(rows, i, places.data())))
        entries.push_back({{i, j}, rows.entries[i * stride_ + j] * rows.scale - rows.shift});
      if (!few_enough(static_cast<double>(entries.size()))) return std::nullopt;
    }
    return std::move(entries);
  });
}

Sweeper DenseMatrix::sweeper(AffineScaling scaling, const MemoryBudget& budget) const {
  // A copy of float32 entries only halves the traffic, which is not worth gigabytes.
  constexpr std::size_t largest_copy_of_floats = std::size_t{1} << 30U;
  const std::size_t stride = padded(column_side);
  const std::size_t bytes = rows_ * stride * sizeof(kernels::Half);
  if (!budget.fits(static_cast<double>(bytes)) ||
      (std::holds_alternative<const float*>(entries_) && bytes > largest_copy_of_floats)) {
    return on_threads(
        parts_for(rows_ * columns_), [this, scaling](auto begin, auto end, auto& state) {
          with_rows(begin, end, scaling,
                    [&](const auto& rows) { kernels::sweep(rows, state.from(begin)); });
        });
  }
  const auto copy = std::make_shared<Buffer<kernels::Half>>(rows_ * stride);
  Threads::split(rows_, parts_for(rows_ * columns_),
                 [&](std::size_t, std::size_t begin, std::size_t end) {
                   with_rows(begin, end, scaling, [&](const auto& rows) {
                     kernels::compress(rows, copy->data() + begin * stride, stride);
                   });
                 });
  return on_threads(
      parts_for(rows_ * stride / 4), [copy, stride](auto begin, auto end, auto& state) {
        kernels::sweep(kernels::HalfRows{copy->data() + begin * stride, end - begin, stride},
                       state.from(begin));
      });
}

}  // namespace hannan::matrix
