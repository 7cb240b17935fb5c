#pragma once

#include <memory>
#include <variant>

#include "base/threads.h"
#include "hannan/matrix.h"
#include "matrix/swept_matrix.h"

namespace hannan::matrix {

/// The user's own entries, read in place.
class DenseMatrix final : public SweptMatrix {
 public:
  /// Lines of memory are `stride` entries apart, or with 0 next to each other.
  DenseMatrix(const MatrixView& view, const Orientation& orientation, Threads threads,
              std::size_t stride = 0);

  /// Rows `begin` to `end` as a matrix of their own.
  [[nodiscard]] DenseMatrix share(std::size_t begin, std::size_t end) const;

  /// Sets each row's minimum and raises each column's maximum.
  /// Throws InputError naming an entry that is not finite.
  void extremes(double* row_minima, double* column_maxima) const;

  /// Calls `use` with rows `begin` to `end`, as the kernels take them.
  template <class Use>
  decltype(auto) with_rows(std::size_t begin, std::size_t end, AffineScaling scaling,
                           const Use& use) const {
    return std::visit(
        [&]<class Entry>(const Entry* entries) {
          return use(kernels::Rows<Entry>{entries + (first_row_ + begin) * stride_, end - begin,
                                          columns_, sign_ * scaling.scale, scaling.shift, stride_});
        },
        entries_);
  }

  [[nodiscard]] PerSide<std::size_t> shape() const override { return {rows_, columns_}; }
  [[nodiscard]] const DenseMatrix* dense() const override { return this; }
  [[nodiscard]] std::size_t pricing_cost(std::size_t support) const override;
  [[nodiscard]] MatrixStats stats() const override;
  void block(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
             AffineScaling scaling, double* out, std::size_t stride) const override;
  void products(const Strategies& strategies, AffineScaling scaling, Payoffs& out) const override;
  [[nodiscard]] std::optional<SparseEntries> sparse_entries(
      AffineScaling scaling, const std::function<bool(double)>& few_enough) const override;
  [[nodiscard]] Sweeper sweeper(AffineScaling scaling, const MemoryBudget& budget) const override;

 private:
  [[nodiscard]] std::size_t parts_for(std::size_t work) const;
  void refuse_first_bad_entry() const;

  std::variant<const double*, const float*> entries_;
  std::size_t first_row_ = 0;
  std::size_t rows_;
  std::size_t columns_;
  std::size_t stride_;
  double sign_;
  bool transposed_;
  Threads threads_;
};

}  // namespace hannan::matrix
