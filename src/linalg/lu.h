#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "base/may_continue.h"
#include "base/run_control.h"
#include "base/sides.h"
#include "base/threads.h"

namespace hannan::linalg {

/// Gaussian elimination of a matrix's leading rows, each at its largest entry. What is left of the
/// other lines is the Schur complement. Sums do not depend on the thread count.
class PartialLu {
 public:
  /// There is `room` to append so many lines to each side.
  PartialLu(std::size_t rows, std::size_t columns, std::size_t room = 0);
  static double bytes(std::size_t rows, std::size_t columns);

  /// The caller sets every entry first.
  [[nodiscard]] double* row(std::size_t i) { return &entries_[i * stride_]; }
  [[nodiscard]] const double* row(std::size_t i) const { return &entries_[i * stride_]; }

  [[nodiscard]] std::size_t stride() const { return stride_; }

  /// Pivots lie in so many leading rows and columns. A row that has none above `least` is passed
  /// over. False if more than `most_passed` were, or it was stopped.
  bool eliminate(PerSide<std::size_t> leading, double least, std::size_t most_passed,
                 Threads threads, const MayContinue& may_continue);

  /// The pivots' lines are now the first on each side, and the complement follows them.
  [[nodiscard]] std::size_t rank() const { return rank_; }
  /// Where each line was to begin with.
  [[nodiscard]] const std::vector<std::size_t>& order(Side side) const { return order_[side]; }

  [[nodiscard]] std::size_t room(Side side) const { return capacity_[side] - order_[side].size(); }
  /// Adds lines, and brings them up to date. They come one after another, each in the first order.
  void append(Side side, std::size_t count, const double* lines);

  /// Given weights on a side's other lines, sets those on its pivots' lines so that the weighted
  /// sum of the lines is 0 across the pivots. The weights are in the new order.
  void complete(Side side, std::span<double> weights) const;

 private:
  bool take_pivot(std::size_t first, std::size_t candidates, double least);
  void swap_columns(double* line, std::size_t first, std::size_t end) const;
  void append_rows(std::size_t count, const double* lines);
  void append_columns(std::size_t count, const double* lines);
  /// Of a row, in whole vectors. What lies past its last entry is 0.
  [[nodiscard]] std::size_t width() const;
  void update_rest(std::size_t first, Threads threads);

  PerSide<std::size_t> capacity_;
  std::size_t stride_;
  std::size_t batch_;
  std::size_t rank_ = 0;
  PerSide<std::vector<std::size_t>> order_;
  std::vector<std::size_t> swaps_;  ///< the column that each pivot came from
  /// -L on and below the diagonal. Above it is U, without the swaps of later batches.
  Buffer<double> entries_;
  Buffer<double> panel_;  ///< the rows of U in the batch at hand
};

/// Solves a square system in place of its right side, by LU with partial pivoting. False if a pivot
/// is 0. Each row is 0 until it is written.
bool solve_by_lu(std::span<double> right,
                 const std::function<void(std::size_t, double*)>& write_row, RunControl& run);

}  // namespace hannan::linalg
