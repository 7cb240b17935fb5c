#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "base/vectors.h"
#include "hannan/error.h"
#include "matrix/kinds.h"

namespace hannan::matrix {
namespace {

class SparseMatrix final : public SweptMatrix {
 public:
  SparseMatrix(const SparseView& view, const Orientation& orientation, Threads threads)
      : view_(view),
        rows_(orientation.shape[row_side]),
        columns_(orientation.shape[column_side]),
        sign_(orientation.users_sign),
        threads_(threads) {
    if (view.starts == nullptr || view.starts[0] != 0 ||
        !std::is_sorted(view.starts, view.starts + rows_ + 1)) {
      throw InputError("a sparse matrix's starts must begin at 0 and never fall");
    }
    if (stored() > 0 && (view.indices == nullptr || view.values == nullptr))
      throw InputError("a sparse matrix's indices or values are a null pointer");
  }

  [[nodiscard]] PerSide<std::size_t> shape() const override { return {rows_, columns_}; }
  [[nodiscard]] std::size_t pass_cost() const override { return 8 * (stored() + rows_ + columns_); }

  [[nodiscard]] MatrixStats stats() const override {
    std::vector<double> minima(rows_);
    std::vector<double> maxima(columns_, -infinity);
    // Only a column that the shortest row has can be without a zero.
    std::size_t shortest = 0;
    for (std::size_t i = 0; i < rows_; ++i) {
      double least = length(i) < columns_ ? 0 : infinity;
      for (std::size_t e = start(i); e < start(i + 1); ++e) {
        check_entry(i, e);
        const double entry = sign_ * view_.values[e];
        least = std::min(least, entry);
        maxima[column(e)] = std::max(maxima[column(e)], entry);
      }
      minima[i] = least;
      if (length(i) < length(shortest)) shortest = i;
    }
    for (std::size_t j = 0; j < columns_; ++j) {
      if (maxima[j] < 0 && (entry_index(shortest, j) == stored() || has_zero(j))) maxima[j] = 0;
    }
    MatrixStats stats = stats_of(minima, maxima);
    stats.typical_entry = typical_entry();
    return stats;
  }

  void block(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
             AffineScaling scaling, double* out, std::size_t stride) const override {
    std::vector<std::pair<std::size_t, std::size_t>> places(columns.size());
    for (std::size_t j = 0; j < columns.size(); ++j) places[j] = {columns[j], j};
    std::sort(places.begin(), places.end());
    for (std::size_t i = 0; i < rows.size(); ++i, out += stride) {
      std::fill_n(out, columns.size(), -scaling.shift);
      auto place = places.begin();
      for (std::size_t e = start(rows[i]); e < start(rows[i] + 1); ++e) {
        place = std::lower_bound(place, places.end(), std::pair{column(e), std::size_t{0}});
        for (; place != places.end() && place->first == column(e); ++place)
          out[place->second] = view_.values[e] * (sign_ * scaling.scale) - scaling.shift;
      }
    }
  }

  // The strategies sum to 1, so the shift is taken once from each sum, and not from each zero.
  void products(const Strategies& strategies, AffineScaling scaling, Payoffs& out) const override {
    const std::size_t parts = parts_for_pass();
    out.reset({rows_, parts * columns_});
    Threads::split(rows_, parts, [&](std::size_t part, std::size_t begin, std::size_t end) {
      const double* y = strategies[column_side].data();
      const double scale = sign_ * scaling.scale;
      const kernels::Sums by_column = out.from(column_side, part * columns_);
      for (std::size_t i = begin; i < end; ++i) {
        double gain = 0;
        double magnitude = 0;
        for (std::size_t e = start(i); e < start(i + 1); ++e) {
          const double term = view_.values[e] * scale * y[column(e)];
          gain += term;
          magnitude += std::abs(term);
        }
        out.gains[row_side][i] = gain;
        out.magnitudes[row_side][i] = magnitude;
        const double weight = strategies[row_side][i];
        if (weight == 0) continue;
        for (std::size_t e = start(i); e < start(i + 1); ++e) {
          const double term = view_.values[e] * scale * weight;
          by_column.values[column(e)] += term;
          by_column.magnitudes[column(e)] += std::abs(term);
        }
      }
    });
    out.fold_columns(columns_);
    for (const Side side : both_sides) {
      for (double& gain : out.gains[side]) gain -= scaling.shift;
      for (double& magnitude : out.magnitudes[side]) magnitude += std::abs(scaling.shift);
    }
  }

  [[nodiscard]] std::optional<SparseEntries> sparse_entries(
      AffineScaling scaling, const std::function<bool(double)>& few_enough) const override {
    if (!few_enough(static_cast<double>(stored()))) return std::nullopt;
    SparseEntries entries;
    entries.reserve(stored());
    for (std::uint32_t i = 0; i < rows_; ++i) {
      for (std::size_t e = start(i); e < start(i + 1); ++e) {
        entries.push_back({{i, static_cast<std::uint32_t>(column(e))},
                           view_.values[e] * (sign_ * scaling.scale)});
      }
    }
    return entries;
  }

  [[nodiscard]] Sweeper sweeper(AffineScaling scaling,
                                const MemoryBudget& /*budget*/) const override {
    return on_threads(parts_for_pass(), [this, scaling](auto begin, auto end, auto& state) {
      sweep(begin, end, state, scaling);
    });
  }

 private:
  [[nodiscard]] std::size_t start(std::size_t row) const {
    return static_cast<std::size_t>(view_.starts[row]);
  }
  [[nodiscard]] std::size_t length(std::size_t row) const { return start(row + 1) - start(row); }
  [[nodiscard]] std::size_t column(std::size_t e) const {
    return static_cast<std::size_t>(view_.indices[e]);
  }
  [[nodiscard]] std::size_t stored() const { return start(rows_); }

  /// Each thread keeps a sum for every column, which must not outgrow the entries.
  [[nodiscard]] std::size_t parts_for_pass() const {
    return std::min({threads_.parts_for(2 * stored()), 1 + stored() / (2 * columns_), rows_});
  }

  void check_entry(std::size_t row, std::size_t e) const {
    if (column(e) >= columns_ || (e > start(row) && column(e) <= column(e - 1))) {
      throw InputError(fmt::format(
          "stored entry {} of a sparse matrix has the index {}: a line's must rise, from 0 to {}",
          e + 1, view_.indices[e], columns_ - 1));
    }
    if (std::isfinite(view_.values[e])) return;
    const bool by_rows = view_.order == Order::row_major;
    refuse_payoff(by_rows ? row : column(e), by_rows ? column(e) : row, view_.values[e]);
  }

  /// stored() if the entry is not.
  [[nodiscard]] std::size_t entry_index(std::size_t row, std::size_t j) const {
    const std::int32_t* end = view_.indices + start(row + 1);
    const std::int32_t* found =
        std::lower_bound(view_.indices + start(row), end, static_cast<std::int64_t>(j));
    const auto e = static_cast<std::size_t>(found - view_.indices);
    return found != end && column(e) == j ? e : stored();
  }

  [[nodiscard]] bool has_zero(std::size_t j) const {
    for (std::size_t i = 0; i < rows_; ++i) {
      if (entry_index(i, j) == stored()) return true;
    }
    return false;
  }

  [[nodiscard]] double typical_entry() const {
    constexpr std::size_t sample_size = 255;
    std::vector<double> sample;
    for (std::size_t e = 0; e < stored(); e += (stored() / sample_size) | 1U)
      sample.push_back(std::abs(view_.values[e]));
    return sample.empty() ? 0 : median(sample);
  }

  void sweep(std::size_t begin, std::size_t end, const kernels::Sweep& state,
             AffineScaling scaling) const {
    const double scale = sign_ * scaling.scale;
    const auto entry = [&](std::size_t e) {
      return static_cast<float>(std::min(std::max(view_.values[e] * scale, -kernels::largest_half),
                                         kernels::largest_half));
    };
    const auto shift = static_cast<float>(scaling.shift);
    double total_weight = 0;
    for (std::size_t first = begin; first < end; first += kernels::sweep_rows) {
      const std::size_t last = std::min(first + kernels::sweep_rows, end);
      std::array<float, kernels::sweep_rows> gains{};
      for (std::size_t i = first; i < last; ++i) {
        float gain = -shift;
        for (std::size_t e = start(i); e < start(i + 1); ++e) gain += entry(e) * state.y[column(e)];
        gains[i - first] = gain;
      }
      state.respond(first, gains.data());
      for (std::size_t i = first; i < last; ++i) {
        const float weight = state.weights[i];
        if (weight == 0) continue;
        total_weight += weight;
        for (std::size_t e = start(i); e < start(i + 1); ++e)
          state.weighted_rows[column(e)] += weight * entry(e);
      }
    }
    const auto shifted = static_cast<float>(shift * total_weight);
    for (std::size_t j = 0; j < columns_; ++j) state.weighted_rows[j] -= shifted;
  }

  SparseView view_;
  std::size_t rows_;
  std::size_t columns_;
  double sign_;
  Threads threads_;
};

}  // namespace

std::unique_ptr<PayoffMatrix> sparse_matrix(const SparseView& view, const Orientation& orientation,
                                            Threads threads) {
  return std::make_unique<SparseMatrix>(view, orientation, threads);
}

}  // namespace hannan::matrix
